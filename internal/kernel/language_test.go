package kernel

import (
	"encoding/json"
	"testing"

	"github.com/nnlab-go/nnlab/internal/notebook"
)

// configure saves the notebook with these settings under "nnlab".
func (l *lab) configure(settings string) {
	nb := must(notebook.Read(l.path))
	if err := json.Unmarshal([]byte(`{"nnlab": `+settings+`}`), &nb.Metadata); err != nil {
		l.t.Fatal(err)
	}
	if err := nb.Write(l.path); err != nil {
		l.t.Fatal(err)
	}
}

func TestCellsFollowTheMetadata(t *testing.T) {
	t.Parallel()
	const cell = "%%\nnb.Show(sheet.Say(\"new θ\"))"
	l := open(t, cell)
	l.want("a", cell, "new θ")

	l.configure(`{"lang": "zh-TW", "symbols": {"θ": "b"}}`)
	l.want("a", cell, "新的 b")
	wantInOrder(t, l.run("a", "%%\nrate := 1"), "rate 沒有被用到", "第 2 行：", "nb.Show(rate)", "（Go 的原始訊息：")
	wantInOrder(t, l.run("a", "%%\nnb.Show(1/2)"), "注意：1/2 在 Go 裡等於 0")

	l.configure(`{"language": "zh-TW"}`)
	wantInOrder(t, l.run("a", cell), "ERROR", `"language" under "nnlab"`, "Notebook metadata")

	l.configure(`{}`)
	l.want("a", cell, "new θ")

	l.show(cell)
	l.page.Metadata = map[string]any{"nnlab": map[string]any{"lang": "zh-TW"}}
	l.want("a", cell, "新的 θ")
}
