// Package textfile decodes text as editors, shells and spreadsheets save it.
package textfile

import (
	"bytes"
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrNotText is the error for a workbook, a picture or any other binary file.
var ErrNotText = errors.New("not a text file")

// tidy gives every line the same ending, and removes characters that can't be seen.
var tidy = strings.NewReplacer(
	"\r\r\n", "\n", // a Windows line end that was converted twice
	"\r\n", "\n",
	"\r", "\n",
	"\ufeff", "", // a byte-order mark
	"\u200b", "", // a zero-width space
	"\x1a", "", // the end-of-file mark of DOS
)

// Decode reads UTF-8, UTF-16 with its byte-order mark, or Windows-1252.
// Every line break in the result is "\n", and every space a plain one. The only error is ErrNotText.
func Decode(data []byte) (string, error) {
	// x/net's charset would make this choice from the first 1,024 bytes alone, and misread an accent after those.
	var unmarked encoding.Encoding = charmap.Windows1252
	if utf8.Valid(data) {
		unmarked = utf.UTF8
	}
	decoded, _, err := transform.Bytes(utf.BOMOverride(unmarked.NewDecoder()), data)
	// Almost any bytes can be decoded, but real text has none of these control characters.
	if err != nil || bytes.ContainsAny(decoded, "\x00\x01\x02\x03\x04") {
		return "", ErrNotText
	}
	return PlainSpaces(tidy.Replace(string(decoded))), nil
}

// PlainSpaces replaces the no-break and other special spaces that text from a web page has.
func PlainSpaces(text string) string {
	return strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII && unicode.Is(unicode.Zs, r) {
			return ' '
		}
		return r
	}, text)
}
