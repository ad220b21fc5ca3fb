# The R peers: Rscript peers.R TASK FOLDER CALLS PATIENCE.
# A task loads its inputs and returns the call to time. peers.go has the file format.

arguments <- commandArgs(trailingOnly = TRUE)
task <- arguments[1]
setwd(arguments[2])
most_calls <- as.numeric(arguments[3])
patience <- as.numeric(arguments[4])

read_matrix <- function(name) {
  values <- readBin(name, "double", file.size(name) / 8)
  matrix(values[-(1:2)], values[1], values[2], byrow = TRUE)
}

read_number <- function(name) read_matrix(name)[1, 1]

write_matrix <- function(name, m) writeBin(as.double(c(dim(m), t(m))), name)

read_grid <- function() {
  kohonen::somgrid(
    read_number("cols"), read_number("rows"),
    if (read_number("hex") == 1) "hexagonal" else "rectangular",
    if (read_number("bubble") == 1) "bubble" else "gaussian"
  )
}

# kohonen drops a row that lacks a larger share of its values.
most_missing <- 0.99

map_task <- function(mode) {
  x <- read_matrix("x")
  start <- read_matrix("start")
  epochs <- read_number("epochs")
  radius <- c(read_number("radius"), 1)
  grid <- read_grid()
  function() {
    kohonen::som(x, grid, rlen = epochs, alpha = c(0.05, 0.01), radius = radius, init = start,
                 mode = mode, keep.data = FALSE, maxNA.fraction = most_missing)$codes[[1]]
  }
}

recall_task <- function() {
  x <- read_matrix("x")
  start <- read_matrix("start")
  # A map takes its distance function from its training data, which must therefore have gaps too.
  model <- kohonen::som(tail(x, 2 * nrow(start)), read_grid(), rlen = 1, maxNA.fraction = most_missing)
  model$codes[[1]] <- start
  function() matrix(kohonen::map(model, x, maxNA.fraction = most_missing)$unit.classif - 1)
}

lvq_task <- function(rule, ...) {
  x <- read_matrix("x")
  classes <- factor(read_matrix("classes"))
  start <- list(x = read_matrix("start"), cl = factor(read_matrix("start_classes"), levels(classes)))
  steps <- read_number("epochs") * nrow(x)
  function() rule(x, classes, start, niter = steps, alpha = 0.03, ...)$x
}

if (task == "versions") {
  cat(sprintf("R %s, kohonen %s, class %s", getRversion(), packageVersion("kohonen"), packageVersion("class")))
  quit()
}
set.seed(1)
call <- switch(task,
  som = map_task("online"),
  batch_som = map_task("pbatch"),
  recall = recall_task(),
  LVQ1 = lvq_task(class::lvq1),
  OLVQ1 = lvq_task(class::olvq1),
  # class puts its window on squared distances. This one is nnlib's 0.3 on plain ones.
  LVQ2.1 = lvq_task(class::lvq2, win = 0.6 / 1.09),
  LVQ3 = lvq_task(class::lvq3, win = 0.6 / 1.09)
)
seconds <- c()
while (length(seconds) < most_calls && sum(seconds) < patience) {
  began <- Sys.time()
  result <- call()
  seconds <- c(seconds, as.numeric(Sys.time() - began, units = "secs"))
}
write_matrix("result", result)
write_matrix("seconds", matrix(min(seconds)))
