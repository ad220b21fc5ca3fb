package lite

import (
	"encoding/json"
	"fmt"
	"testing"
)

func TestEachFolderIsListedOnce(t *testing.T) {
	files := contents(Files{"a.ipynb": nil, "sets/x.csv": []byte("1,2"), "sets/deep/y.csv": nil, "sets/z.csv": nil})
	for listing, want := range map[string]string{
		"api/contents/all.json":           "[{a.ipynb notebook 0} {sets directory 0}]",
		"api/contents/sets/all.json":      "[{sets/deep directory 0} {sets/x.csv file 3} {sets/z.csv file 0}]",
		"api/contents/sets/deep/all.json": "[{sets/deep/y.csv file 0}]",
	} {
		var folder struct {
			Content []struct {
				Path, Type string
				Size       int
			}
		}
		if err := json.Unmarshal(files[listing], &folder); err != nil || fmt.Sprint(folder.Content) != want {
			t.Errorf("%s: got %v, %v", listing, folder.Content, err)
		}
	}
	if got := string(files["files/sets/x.csv"]); got != "1,2" {
		t.Errorf("the file holds %q", got)
	}
}
