package bot

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"path"
)

// body is the content of a request, encoded once so that a retry sends the same bytes.
type body struct {
	contentType string
	data        []byte
}

const jsonType = "application/json"

func jsonBody[Payload any](payload Payload) body {
	data, _ := json.Marshal(payload) // No payload holds anything that can fail to encode.
	return body{contentType: jsonType, data: data}
}

var contentTypes = map[string]string{
	".csv":  "text/csv; charset=utf-8",
	".json": "application/json",
	".md":   "text/markdown; charset=utf-8",
	".png":  "image/png",
	".txt":  "text/plain; charset=utf-8",
}

// boundary separates the parts of every multipart body. Only Discord ever sees it, so no user's file or text can hold it.
var boundary = rand.Text()

var multipartType = "multipart/form-data; boundary=" + boundary

// withFiles wraps a JSON body and its files in a multipart body. With no files it returns b.
// The names of files are our own, and need no quoting. Package multipart would add a twentieth to what a roll allocates.
func (b body) withFiles(files []attachment) body {
	if len(files) == 0 {
		return b
	}
	const roomForHeaders = 300
	data := make([]byte, 0, len(b.data)+len(files[0].data)+roomForHeaders)
	addPart := func(disposition, contentType string, content []byte) {
		data = fmt.Appendf(data, "--%s\r\nContent-Disposition: form-data; %s\r\nContent-Type: %s\r\n\r\n", boundary, disposition, contentType)
		data = append(append(data, content...), "\r\n"...)
	}
	addPart(`name="payload_json"`, b.contentType, b.data)
	for _, file := range files {
		addPart(`name="files[`+file.ID+`]"; filename="`+file.Filename+`"`, contentTypes[path.Ext(file.Filename)], file.data)
	}
	return body{contentType: multipartType, data: fmt.Appendf(data, "--%s--\r\n", boundary)}
}
