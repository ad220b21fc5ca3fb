package kernel

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nnlab-go/nnlab/internal/cell"
	"github.com/nnlab-go/nnlab/internal/notebook"
	"github.com/nnlab-go/nnlab/internal/notebook/jupyter"
)

func TestTextIsWholeAndInOrder(t *testing.T) {
	t.Parallel()
	var want strings.Builder
	for i := range 4000 {
		fmt.Fprintln(&want, "類神經網路的學習", i)
		if i%500 == 0 {
			fmt.Fprintln(&want, "onon") // as text, and as Markdown
		}
	}
	got := open(t).run("a", `%%
for i := range 4000 {
	fmt.Println("類神經網路的學習", i)
	if i%500 == 0 {
		nb.Markdown("on")
	}
}`)
	if got != strings.TrimSpace(want.String()) {
		t.Errorf("got %d bytes, of which %d are broken characters", len(got), strings.Count(got, "\ufffd"))
	}
}

func TestOutputsOfNbAndOfGonbuiKeepTheirOrder(t *testing.T) {
	t.Parallel()
	const code = "%%\ngonbui.DisplayMarkdown(\"1\")\nnb.Show(2)\ngonbui.DisplayMarkdown(\"3\")\nnb.Show(4)"
	open(t).want("a", code, "1\n2\n3\n4")
}

func TestTheCellBelowIsBuiltAheadButNeverStale(t *testing.T) {
	t.Parallel()
	const above, below = "var v = \"old\"\n%%\nfmt.Print(0)", "%%\nfmt.Print(v)"
	l := open(t, above, below)
	tmp := filepath.Dir(l.run("", "!echo $NNLAB_CELL"))
	for range 3 {
		l.want("a", above, "0")
	}
	if built := must(filepath.Glob(filepath.Join(tmp, "program.built", "*"))); len(built) != 2 {
		t.Errorf("the programs under way are %q, want two", built)
	}
	l.want("b", below, "old")
	l.want("a", strings.Replace(above, "old", "new", 1), "0")
	l.want("b", below, "new")
	l.want("", "%goflags -ldflags=-X=main.v=set", `%goflags=["-ldflags=-X=main.v=set"]`)
	l.want("b", below, "set")
}

func TestAPlotCanBeSaved(t *testing.T) {
	t.Parallel()
	l := open(t)
	l.want("a", "%%\nnb.Check(plot.New().Save(200, 200, \"a.png\"))\nnb.Check(plot.New().Save(200, 200, \"a.pdf\"))", "")
	l.want("a", "!ls a.*", "a.pdf\na.png")
}

func TestGoNBsFeatures(t *testing.T) {
	t.Parallel()
	const initNote = `Note: init_a runs before this cell and each one below, ` +
		`as its name starts with init_ and nothing calls it.
  line 1:
    func init_a() { fmt.Print("a ") }
    ^
Name it init if you mean that, and otherwise something else.`
	l := open(t)
	for _, c := range [][2]string{
		{"func main() {\n\tfmt.Print(\"own main\")\n}", "own main"},
		{"var who = flag.String(\"who\", \"\", \"\")\n%% --who=world\nfmt.Print(*who)", "world"},
		{"%args --who=Wally\nfunc main() {\n\tflag.Parse()\n\tfmt.Print(*who)\n}", "Wally"},
		{"func hello() { fmt.Print(*who) }\n%exec hello --who=exec", "exec"},
		{"func init_a() { fmt.Print(\"a \") }\n%%\nfmt.Print(1)", "a 1" + initNote},
		{"%%\nfmt.Print(2)", "a 2"},
		{"%rm init_a hello", ". removed func init_a\n. removed func hello"},
		{"%ls", "var who"},
		{"%env A b\n%%\nfmt.Print(os.Getenv(\"A\"))", "Set: A=\"b\"\nb"},
		{"!echo a \\\n b", "a b"},
		{"%%bash\nfor i in 1 2; do echo $i; done", "1\n2"},
		{"%capture out.txt\n%%\nfmt.Print(\"kept\")", "kept"},
		{"!cat out.txt", "kept"},
		{"%%\ngonbui.DisplayMarkdown(\"**unsynced**\")", "**unsynced**"},
		{"var v = \"unset\"\n%goflags -ldflags=-X=main.v=1\n%%\nfmt.Print(v)", "%goflags=[\"-ldflags=-X=main.v=1\"]\n1"},
		{"%wasm", "ERROR %wasm is not available: GoNB's support for it does not work with this release of Go."},
		{"%reset", "* State reset: all memorized declarations discarded."},
		{"%ls\n%%\nfmt.Print(3)", "Nothing is declared.\n3"},
	} {
		l.want("", c[0], c[1])
	}
	wantInOrder(t, l.run("", "func TestIt(t *testing.T) { t.Log(data.Iris().Len()) }\n%test"), "150", "--- PASS: TestIt")

	request := l.send("", "%%\ngonbui.RequestInput(\"Number?\", false)\nvar n int\nfmt.Scan(&n)\nfmt.Print(n + 1)")
	prompt := <-l.Stdin.In
	l.Stdin.Send(prompt.Answer("input_reply", jupyter.Object{"value": "41"}))
	if got := l.shown(request); got != "42" {
		t.Errorf("got %q", got)
	}
}

func TestNobodyIsWaitedFor(t *testing.T) {
	t.Parallel()
	l := open(t)
	for _, code := range []string{
		"import \"github.com/janpfeifer/gonb/gonbui/widgets\"\n%%\nfor range widgets.Slider(0, 9, 1).Done().Listen().C {\n}",
		"%%\ngonbui.RequestInput(\"?\", false)\nos.Stdin.Read(make([]byte, 1))",
		"%with_inputs\n!read x",
	} {
		request := Request(code)
		l.Shell.Send(request)
		wantInOrder(t, l.shown(request), "ERROR This cell waits for a person")
	}
}

func TestInterrupt(t *testing.T) {
	t.Parallel()
	l := open(t, "var ctx = nb.Context()")
	for code, want := range map[string]string{
		"!echo started\n%%\nfor {\n}":                                         "started\n", // during the build
		"!echo started; sleep 600; echo on\n!sleep 600":                       "started\n",
		"!trap '' INT; echo started; sleep 600":                               "started\n",
		"%%\n_ = ctx\nfmt.Println(\"started\")\nfor {\n}":                     "started\n",
		"%%\nsignal.Ignore(os.Interrupt)\nfmt.Println(\"started\")\nfor {\n}": "started\n",
		"%%\nfmt.Println(\"started\")\n<-ctx.Done()\nfmt.Println(\"saved\")":  "started\nsaved\n",
	} {
		l.want("a", "var ctx = nb.Context()", "")
		var once sync.Once
		got := l.shown(l.send("b", code), func(text string) {
			if text != "" {
				once.Do(func() { l.Control.Send(jupyter.New("interrupt_request", jupyter.Object{})) })
			}
		})
		if got != want+"ERROR Interrupted." {
			t.Errorf("%s\ngot %q", code, got)
		}
	}
}

func TestRunAllStopsAtAFailure(t *testing.T) {
	t.Parallel()
	l := open(t)
	failing, next := l.send("a", "%%\nif {"), l.send("b", "!echo ran")
	wantInOrder(t, l.shown(failing), "ERROR")
	if got := l.shown(next); got != "" {
		t.Errorf("got %q", got)
	}
	l.want("b", "!echo ran", "ran")
}

func TestNothingOutlivesAKilledKernel(t *testing.T) {
	t.Parallel()
	l := open(t)
	var left []string
	request := l.send("a", "%%\nfmt.Println(os.Getpid(), os.Getppid(), os.TempDir())\nfor {\n}")
	_ = l.Await(request, patience, func(m jupyter.Message) error {
		if m.Kind != "stream" {
			return nil
		}
		left = strings.Fields(jupyter.Decode[struct{ Text string }](m.Content).Text)
		return l.process.Kill()
	})
	remains := func() bool {
		for _, pid := range left[:2] { // a container may never reap a zombie
			stat, err := os.ReadFile(filepath.Join("/proc", pid, "stat"))
			if err == nil && !strings.Contains(string(stat), ") Z ") {
				return true
			}
		}
		_, err := os.Stat(left[2])
		return err == nil
	}
	for deadline := time.Now().Add(time.Minute); remains(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("one of %q is left", left)
		}
	}
}

// ask sends a request whose cursor is at the | in code, and returns the reply.
func ask[T any](l *lab, kind, code string) T {
	before, after, _ := strings.Cut(code, "|")
	request := jupyter.New(kind, jupyter.Object{"code": before + after, "cursor_pos": len([]rune(before))})
	request.Metadata = jupyter.Encode(cell.Metadata{CellID: "a", Page: l.page})
	return replyOn[T](l, l.Shell, request)
}

func replyOn[T any](l *lab, socket *jupyter.Socket, request jupyter.Message) T {
	socket.Send(request)
	for {
		select {
		case <-time.After(patience):
			l.t.Fatal("no reply to ", request.Kind)
		case <-l.IOPub.In:
		case reply := <-socket.In:
			if reply.Parent.ID == request.ID {
				return jupyter.Decode[T](reply.Content)
			}
		}
	}
}

func TestCompletion(t *testing.T) {
	t.Parallel()
	l := open(t, "var saved = nnlib.Perceptron{}")
	type reply struct {
		Matches []string
		Start   int `json:"cursor_start"`
	}
	got := ask[reply](l, "complete_request", "%%\nnb.Show(\"溫度\", saved.Ep|)")
	if got.Start != 23 || fmt.Sprint(got.Matches) != "[Epochs]" {
		t.Errorf("got %+v", got)
	}
	l.show("", "var shown = nnlib.KMeans{}")
	described := ask[struct{ Data map[string]string }](l, "inspect_request", "%%\nshown.F|it")
	wantInOrder(t, described.Data["text/plain"], "KMeans) Fit(")
}

func TestEndlessPrintingSparesTheBrowser(t *testing.T) {
	t.Parallel()
	l := open(t)
	for _, call := range []string{"fmt.Println(i)", `nb.Printf("%d", i)`, "nb.Show(i)"} {
		got := l.run("a", "%%\nfor i := range 300_000 {\n"+call+"\n}\nnb.Markdown(\"the end\")")
		wantInOrder(t, got, "\n19000\n", "Note: this cell has printed more", "the end")
		if lines := strings.Count(got, "\n"); lines > 50_000 {
			t.Errorf("%s: %d lines", call, lines)
		}
	}
	got := l.run("a", "%%\nfor range 1100 {\nnb.Markdown(\"x\")\n}\npanic(1)")
	wantInOrder(t, got, "xx\nNote: this cell has printed more", "ERROR panic: 1")
	if shown := strings.Count(got, "xx\n"); shown != 1000 {
		t.Errorf("%d displays", shown)
	}
}

func TestPrintedLinesAreOneOutput(t *testing.T) {
	t.Parallel()
	l := open(t)
	var outputs []notebook.Output
	request := l.send("a", "%%\nfor i := range 60 {\nnb.Printf(\"%d\", i)\nnb.Show(i, \"x\")\nfmt.Println()\n}")
	_ = l.Await(request, patience, func(m jupyter.Message) error {
		if output, err := notebook.ParseOutput(m.Kind, m.Content); err == nil {
			outputs = append(outputs, output)
		}
		return nil
	})
	outputs = notebook.Tidy(outputs)
	if len(outputs) != 1 || !strings.HasSuffix(outputs[0].Text, "59\n59\nx\n\n") {
		t.Errorf("got %v", outputs)
	}
}

// TestTrainOnce has the progress report slow a training down, and tell that it took place.
func TestTrainOnce(t *testing.T) {
	t.Parallel()
	const train = `func train(k int) {
	var once sync.Once
	ctx := nnlib.WithProgress(nb.Context(), func(_, _ int) {
		once.Do(func() { fmt.Print("trains "); time.Sleep(600 * time.Millisecond) })
	})
	fmt.Print(nb.Must(nnlib.KMeans{K: k}.Fit(ctx, data.Iris())).Weights().RawRowView(0))
}`
	l := open(t, train, "// here")
	first := l.run("b", "%%\ntrain(3)")
	wantInOrder(t, first, "trains [")
	l.restart()
	l.want("b", "%% --\ntrain(1 + 2)", strings.TrimPrefix(first, "trains "))
	wantInOrder(t, l.run("b", "%%\ntrain(4)"), "trains [")
	l.want("b", "!true\n%%\ntrain(3)", strings.TrimPrefix(first, "trains "))             // by way of go build
	wantInOrder(t, l.run("b", "%goflags -tags=minimal,noasm\n%%\ntrain(3)"), "trains [") // other code
	wantInOrder(t, l.run("b", "%env NNLAB_TRAININGS off\n%%\ntrain(3)"), first)
}
