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

// tidy gives every line the same ending, and removes characters that can't be seen.
var tidy = strings.NewReplacer(
	"\r\r\n", "\n", // a Windows line end that was converted twice
	"\r\n", "\n",
	"\r", "\n",
	"\ufeff", "", // a byte-order mark
	"\u200b", "", // a zero-width space
	"\x1a", "", // the end-of-file mark of DOS
)

// Decode reads UTF-8, UTF-16 or Windows-1252, with or without a byte-order
// mark. Every line break in the result is "\n". The only error is ErrNotText.
func Decode(data []byte) (string, error) {
	from, ok := guessEncoding(data)
	if !ok {
		return "", ErrNotText
	}
	decoded, err := from.NewDecoder().Bytes(data)
	// Almost any bytes can be decoded, but real text has none of these control characters.
	if err != nil || bytes.ContainsAny(decoded, "\x00\x01\x02\x03\x04") {
		return "", ErrNotText
	}
	return tidy.Replace(string(decoded)), nil
}

// guessEncoding returns false if data can't be text.
//
// Without a byte-order mark, UTF-16 is known by its zero bytes: each Latin letter
// or digit has one, which comes second in little-endian order and first in big-endian.
func guessEncoding(data []byte) (encoding.Encoding, bool) {
	firstZero := bytes.IndexByte(data, 0)
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}), bytes.HasPrefix(data, []byte{0xfe, 0xff}):
		return unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM), true // The mark decides the order.
	case firstZero < 0 && utf8.Valid(data):
		return unicode.UTF8, true
	case firstZero < 0:
		return charmap.Windows1252, true
	case bytes.Count(data, []byte{0}) < len(data)/4: // There are too few zeros for UTF-16.
		return nil, false
	case firstZero%2 == 1:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), true
	default:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), true
	}
}
