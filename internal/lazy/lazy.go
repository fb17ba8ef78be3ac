// Package lazy compiles regular expressions on first use. The readers of tables, stat
// lines and mistyped dice have well over a hundred, and most rolls need none of them.
// Compiled at start, they would hold about 2 MB, and as much again in room for garbage.
package lazy

import (
	"os"
	"regexp"
	"strings"
	"sync"
)

// Regexp has the methods of regexp.Regexp that the project uses. It is safe for concurrent use.
type Regexp struct {
	pattern  string
	compiled func() *regexp.Regexp
}

var inTest = strings.HasSuffix(strings.TrimSuffix(os.Args[0], ".exe"), ".test")

// MustCompile stands in for regexp.MustCompile. In a test it compiles at once, so that a bad pattern can't go unnoticed.
func MustCompile(pattern string) *Regexp {
	r := &Regexp{pattern, sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })}
	if inTest {
		r.compiled()
	}
	return r
}

func (r *Regexp) FindAllString(text string, limit int) []string {
	return r.compiled().FindAllString(text, limit)
}

func (r *Regexp) FindAllStringIndex(text string, limit int) [][]int {
	return r.compiled().FindAllStringIndex(text, limit)
}

func (r *Regexp) FindAllStringSubmatch(text string, limit int) [][]string {
	return r.compiled().FindAllStringSubmatch(text, limit)
}

func (r *Regexp) FindAllStringSubmatchIndex(text string, limit int) [][]int {
	return r.compiled().FindAllStringSubmatchIndex(text, limit)
}

func (r *Regexp) FindString(text string) string { return r.compiled().FindString(text) }

func (r *Regexp) FindStringIndex(text string) []int { return r.compiled().FindStringIndex(text) }

func (r *Regexp) FindStringSubmatch(text string) []string {
	return r.compiled().FindStringSubmatch(text)
}

func (r *Regexp) FindStringSubmatchIndex(text string) []int {
	return r.compiled().FindStringSubmatchIndex(text)
}

func (r *Regexp) MatchString(text string) bool { return r.compiled().MatchString(text) }

func (r *Regexp) ReplaceAllString(text, replacement string) string {
	return r.compiled().ReplaceAllString(text, replacement)
}

func (r *Regexp) ReplaceAllStringFunc(text string, replace func(string) string) string {
	return r.compiled().ReplaceAllStringFunc(text, replace)
}

func (r *Regexp) Split(text string, limit int) []string { return r.compiled().Split(text, limit) }

func (r *Regexp) SubexpIndex(name string) int { return r.compiled().SubexpIndex(name) }

func (r *Regexp) ExpandString(to []byte, template, text string, match []int) []byte {
	return r.compiled().ExpandString(to, template, text, match)
}

// String gives the pattern, and does not compile it.
func (r *Regexp) String() string { return r.pattern }
