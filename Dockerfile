# The course, its kernel and the handout tools, ready to run offline. See docs/classroom.md.
ARG GO_IMAGE=golang:1.26-bookworm
ARG MICROMAMBA_IMAGE=mambaorg/micromamba:2

FROM ${MICROMAMBA_IMAGE} AS micromamba

# No layer of the image holds the clone, as students can read it all.
# With --build-arg EDITION=lecturer it has the solutions, for your own use.
FROM ${GO_IMAGE} AS source
ARG EDITION=student
ARG COURSE_LANG=en
COPY . /clone
RUN if [ "$EDITION" = lecturer ]; then mv /clone /source; else /clone/classroom/student-source.sh /source; fi

FROM ${GO_IMAGE}
COPY --from=micromamba /bin/micromamba /usr/local/bin/

# The user that JupyterHub's spawners and Binder expect.
ARG NB_USER=jovyan
ARG NB_UID=1000
RUN useradd --create-home --shell /bin/bash --uid ${NB_UID} ${NB_USER} && install -d -o ${NB_UID} /opt/nnlab
USER ${NB_UID}
ENV HOME=/home/${NB_USER} LANG=C.UTF-8 SHELL=/bin/bash PATH=/opt/nnlab/bin:${PATH}
WORKDIR ${HOME}

# The caches are outside the home folder, which a hub covers with a volume. The
# second nnlab-student dates the build cache ahead now, which spares each container that.
COPY --from=source --chown=${NB_UID} /source /usr/src/nnlab
RUN export MAMBA_ROOT_PREFIX=/tmp/mamba \
    && /usr/src/nnlab/classroom/install.sh /opt/nnlab --as-is \
    && nnlab-student nnlab setup \
    && nnlab-student true \
    && rm -rf /tmp/mamba .cache .conda .config .mamba

EXPOSE 8888
ENTRYPOINT ["tini", "-g", "--", "nnlab-student"]
CMD ["nnlab", "lab", "--", "--no-browser", "--ip=0.0.0.0"]
