package jupyter

import "testing"

func TestAReplyCrossesTheWireOnlyWithItsKey(t *testing.T) {
	request := New("history_request", Object{})
	request.route = [][]byte{[]byte("a client")}
	frames := request.Reply(Object{"status": "ok"}).frames("key")

	got, ok := parse(frames, "key")
	if !ok || got.Kind != "history_reply" || got.Parent != request.Header || string(got.route[0]) != "a client" {
		t.Errorf("got %+v and %t", got, ok)
	}
	if _, ok := parse(frames, "another key"); ok {
		t.Error("another key is taken")
	}
	if _, ok := parse(frames[:4], "key"); ok {
		t.Error("half a message is taken")
	}
	frames[len(frames)-1] = Encode(Object{"status": "error"})
	if _, ok := parse(frames, "key"); ok {
		t.Error("changed content is taken")
	}
}
