package live

import (
	"bytes"
	"encoding/json"
	"path"
	"regexp"
	"strings"
	"testing"
)

func TestOnlyTheLabsFilesKnowJupyterLab(t *testing.T) {
	innerWorkings := regexp.MustCompile(`jp-|lm[A-Z-]|_JUPYTERLAB|@lumino|@jupyterlab`)
	files, err := scripts.ReadDir("script")
	noError(t, err)
	for _, file := range files {
		found := innerWorkings.FindString(read(file.Name()))
		if isLabs := strings.HasPrefix(file.Name(), "lab."); isLabs != (found != "") {
			t.Errorf("%s has %q of JupyterLab's inner workings", file.Name(), found)
		}
	}
}

func TestTheExtensionNamesItsScript(t *testing.T) {
	files := Extension().Files()
	var manifest struct {
		Name       string
		JupyterLab struct {
			Build struct{ Load string } `json:"_build"`
		}
	}
	noError(t, json.Unmarshal(files["nnlab-live/package.json"], &manifest))
	if !bytes.Contains(files[path.Join(manifest.Name, manifest.JupyterLab.Build.Load)], []byte(Form)) {
		t.Errorf("the manifest %+v does not lead to the script that draws %s", manifest, Form)
	}
}

func TestAHandoutsScriptCanStandInItsPage(t *testing.T) {
	script := bytes.ToLower(HandoutScript())
	for _, text := range []string{"</script", "<!--"} {
		if bytes.Contains(script, []byte(text)) {
			t.Errorf("the script has %q", text)
		}
	}
}
