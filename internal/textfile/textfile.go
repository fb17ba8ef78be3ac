// Package textfile decodes text as editors, shells and spreadsheets save it.
package textfile

import (
	"bytes"
	"errors"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// ErrNotText is the error for a workbook, a picture or any other binary file.
var ErrNotText = errors.New("not a text file")

// Decode reads UTF-8, UTF-16 or Windows-1252, with or without a byte-order
// mark, and ends every line with "\n".
func Decode(data []byte) (string, error) {
	var from encoding.Encoding = unicode.UTF8
	switch zero := bytes.IndexByte(data, 0); {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}), bytes.HasPrefix(data, []byte{0xfe, 0xff}):
		from = unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM)
	case zero >= 0 && bytes.Count(data, []byte{0}) < len(data)/4:
		return "", ErrNotText
	case zero%2 == 1:
		from = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case zero >= 0:
		from = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case !utf8.Valid(data):
		from = charmap.Windows1252
	}
	decoded, err := from.NewDecoder().Bytes(data)
	if err != nil || bytes.ContainsAny(decoded, "\x00\x01\x02\x03\x04") {
		return "", ErrNotText
	}
	return strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\ufeff", "", "\u200b", "", "\x1a", "").Replace(string(decoded)), nil
}
