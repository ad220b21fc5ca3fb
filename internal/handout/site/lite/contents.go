package lite

import (
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/nnlab-go/nnlab/internal/notebook/jupyter"
)

// listingName is that of the file which lists a folder, as a Jupyter server would.
const listingName = "all.json"

// contents returns the student's files where JupyterLite looks for them, with a listing of each folder.
func contents(student Files) Files {
	now := time.Now().UTC().Format(time.RFC3339)
	model := func(name, kind string) object {
		return object{
			"name": name[strings.LastIndex(name, "/")+1:], "path": name, "type": kind,
			"created": now, "last_modified": now, "writable": true,
			"content": nil, "format": nil, "mimetype": nil, "size": nil,
		}
	}
	folders := map[string][]object{"": {}}
	for _, name := range slices.Sorted(maps.Keys(student)) {
		entry := model(name, "file")
		entry["size"] = len(student[name])
		if path.Ext(name) == ".ipynb" {
			entry["type"] = "notebook"
		}
		for listed := false; !listed; entry = model(name, "directory") {
			name = name[:max(0, strings.LastIndex(name, "/"))]
			_, listed = folders[name]
			folders[name] = append(folders[name], entry)
		}
	}

	files := below("files", student)
	for name, entries := range folders {
		listing := model(name, "directory")
		listing["content"] = entries
		listing["format"] = "json"
		files[path.Join("api/contents", name, listingName)] = jupyter.Encode(listing)
	}
	return files
}
