package kernel

import (
	"fmt"
	"testing"

	"github.com/nnlab-go/nnlab/internal/notebook/jupyter"
)

func TestEveryRequestGetsItsReply(t *testing.T) {
	t.Parallel()
	l := open(t)
	l.Shell.Send(jupyter.New("comm_open", jupyter.Object{"comm_id": "1", "target_name": "mine"}))
	for _, c := range []struct{ kind, code, want string }{
		{"is_complete_request", "%%\nf()", "status:complete"},
		{"is_complete_request", "%%\nif x {", "status:incomplete"},
		{"is_complete_request", "%%\nf())", "status:invalid"},
		{"history_request", "", "history:[]"},
		{"comm_info_request", "", "comms:map[1:map[target_name:mine]]"},
		{"kernel_info_request", "", "name:go"},
	} {
		reply := replyOn[jupyter.Object](l, l.Shell, jupyter.New(c.kind, jupyter.Object{"code": c.code}))
		wantInOrder(t, fmt.Sprint(reply), c.want)
	}

	l.send("a", "!sleep 600")
	reply := replyOn[jupyter.Object](l, l.Control, jupyter.New("kernel_info_request", jupyter.Object{}))
	wantInOrder(t, fmt.Sprint(reply), "name:go")
}

func TestASilentCellShowsNothingAndIsNotCounted(t *testing.T) {
	t.Parallel()
	l := open(t)
	request := jupyter.New("execute_request", jupyter.Object{
		"code": "var n = 1\n!echo a\n%%\nnb.Markdown(\"b\")\nfmt.Print(1/2)\npanic(1)", "silent": true,
	})
	l.Shell.Send(request)
	if got := l.shown(request); got != "" {
		t.Errorf("got %q", got)
	}
	reply := replyOn[jupyter.Object](l, l.Shell, Request("var m = n"))
	wantInOrder(t, fmt.Sprint(reply), "execution_count:1 status:ok")
}
