package textfile

import (
	"errors"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

func TestAnAccentLateInAFileIsReadInEveryEncoding(t *testing.T) {
	want := strings.Repeat("1,Orc\n", 1000) + "2–3,Café “Noël”\n"
	for name, saved := range map[string]encoding.Encoding{
		"UTF-8":               unicode.UTF8,
		"UTF-8 with its mark": unicode.UTF8BOM,
		"UTF-16LE":            unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE":            unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		"Windows-1252":        charmap.Windows1252,
	} {
		data, err := saved.NewEncoder().String(strings.ReplaceAll(want, "\n", "\r\n"))
		if err != nil {
			t.Fatal(err)
		}
		if got, err := Decode([]byte(data)); got != want || err != nil {
			t.Errorf("%s: got %q, %v", name, strings.ReplaceAll(got, "1,Orc\n", ""), err)
		}
	}
}

func TestBytesThatAreNotTextAreRefused(t *testing.T) {
	for name, data := range map[string]string{
		"a workbook":              "PK\x03\x04\x14\x00",
		"a picture":               "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR",
		"UTF-16 without its mark": "O\x00r\x00c\x00",
	} {
		if got, err := Decode([]byte(data)); !errors.Is(err, ErrNotText) {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestSpacesFromAWebPageAreMadePlain(t *testing.T) {
	if got, err := Decode([]byte("\u00a0\u00a0hd:\u20092\t3")); got != "  hd: 2\t3" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}
