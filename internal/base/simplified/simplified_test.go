package simplified_test

import (
	"testing"

	"github.com/nnlab-go/nnlab/internal/base/simplified"
)

func TestConvert(t *testing.T) {
	for text, want := range map[string]string{
		"類神經網路的鍵結值向量 $w_1$":    "神经网络的权值向量 $w_1$",
		"把資料存進「記憶體」，再執行程式":     "把数据存进“内存”，再运行程序",
		"下列表格的第 2 列、第 3 欄":     "下列表格的第 2 行、第 3 列",
		"主要成份與群聚分析":            "主成分与聚类分析",
		"nb.Show(\"x\") // ok": "nb.Show(\"x\") // ok",
	} {
		if got := simplified.Convert(text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
