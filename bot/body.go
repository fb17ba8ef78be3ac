package bot

import (
	"crypto/rand"
	"encoding/json"
	"path"
	"slices"

	"github.com/bwmarrin/discordgo"
	fastjson "github.com/segmentio/encoding/json"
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

// messageBody encodes a message with its files, for a follow-up or an edit.
func messageBody(m message) body { return bodyWithFiles(&m, m.Attachments) }

// responseBody encodes a message with its files, as a first response of that kind.
func responseBody(kind discordgo.InteractionResponseType, m message) body {
	return bodyWithFiles(&callback[message]{Type: kind, Data: m}, m.Attachments)
}

// bodyWithFiles gives a multipart body, or plain JSON if there are no files. The names of files are our own, and need no quoting.
//
// Nearly every roll comes through here, so it fills one buffer, with segmentio/encoding and without package multipart.
// BenchmarkResponseBody measures that. The library does not know omitzero, so a message must not rely on it.
func bodyWithFiles[Payload message | callback[message]](payload *Payload, files []attachment) body {
	if len(files) == 0 {
		return jsonBody(payload)
	}
	const usualText, usualPicture, roomForHeaders = 850, 8 << 10, 256
	data := make([]byte, 0, usualText+min(len(files[0].data), usualPicture)+roomForHeaders)
	data = appendPartHeader(data, `name="payload_json"`, jsonType)
	data, _ = fastjson.Append(data, payload, fastjson.EscapeHTML)
	for _, file := range files {
		data = slices.Grow(data, len(file.data)+roomForHeaders)
		data = append(data, "\r\n"...)
		data = appendPartHeader(data, `name="files[`+file.ID+`]"; filename="`+file.Filename+`"`, contentTypes[path.Ext(file.Filename)])
		data = append(data, file.data...)
	}
	return body{contentType: multipartType, data: appendEach(data, "\r\n--", boundary, "--\r\n")}
}

func appendPartHeader(data []byte, disposition, contentType string) []byte {
	return appendEach(data, "--", boundary, "\r\nContent-Disposition: form-data; ", disposition, "\r\nContent-Type: ", contentType, "\r\n\r\n")
}

func appendEach(data []byte, texts ...string) []byte {
	for _, text := range texts {
		data = append(data, text...)
	}
	return data
}
