package bot

import (
	"bytes"
	"encoding/json"
	"mime/multipart"
	"net/textproto"
	"path"
)

// body is the content of a request, encoded once so that a retry sends the same bytes.
type body struct {
	contentType string
	data        []byte
}

func jsonBody[Payload any](payload Payload) body {
	data, _ := json.Marshal(payload) // No payload holds anything that can fail to encode.
	return body{contentType: "application/json", data: data}
}

var contentTypes = map[string]string{
	".csv":  "text/csv; charset=utf-8",
	".json": "application/json",
	".md":   "text/markdown; charset=utf-8",
	".png":  "image/png",
	".txt":  "text/plain; charset=utf-8",
}

// withFiles wraps a JSON body and its files in a multipart body. With no files it returns b.
func (b body) withFiles(files []attachment) body {
	if len(files) == 0 {
		return b
	}
	const roomForHeaders = 640
	var data bytes.Buffer
	data.Grow(len(b.data) + len(files[0].data) + roomForHeaders)
	form := multipart.NewWriter(&data)
	// Writes to memory cannot fail.
	writePart := func(disposition, contentType string, content []byte) {
		part, _ := form.CreatePart(textproto.MIMEHeader{"Content-Disposition": {"form-data; " + disposition}, "Content-Type": {contentType}})
		part.Write(content)
	}
	writePart(`name="payload_json"`, b.contentType, b.data)
	for _, file := range files {
		writePart(`name="files[`+file.ID+`]"; filename="`+file.Filename+`"`, contentTypes[path.Ext(file.Filename)], file.data)
	}
	form.Close()
	return body{contentType: form.FormDataContentType(), data: data.Bytes()}
}
