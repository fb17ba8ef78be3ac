package console

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"
)

// Play reads lines until they end, with editing and completion if both ends are
// a terminal. In a terminal it reports true; otherwise, whether every line worked.
func (c *Console) Play(ctx context.Context, in *os.File) (bool, error) {
	if !c.Styled || !term.IsTerminal(int(in.Fd())) {
		return c.Script(ctx, in)
	}
	before, err := term.MakeRaw(int(in.Fd()))
	if err != nil {
		return false, err
	}
	defer term.Restore(int(in.Fd()), before)
	terminal := term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{in, c.Out}, "")
	c.Out = terminal
	terminal.AutoCompleteCallback = func(line string, at int, key rune) (string, int, bool) {
		if key != '\t' {
			return "", 0, false
		}
		done := line[:at] + "\t" // cells pasted into a form
		if c.form == nil {
			done = c.tab(ctx, line[:at])
		}
		return done + line[at:], len(done), true
	}
	fmt.Fprintf(c.Out, "Wing It, without Discord. Tab completes.\n\n%s\n\n", help)
	for {
		if width, height, err := term.GetSize(int(in.Fd())); err == nil && width > 0 {
			terminal.SetSize(width, height)
		}
		terminal.SetPrompt(c.Prompt())
		line, err := terminal.ReadLine()
		if err != nil || c.quits(line) {
			fmt.Fprintln(c.Out)
			return true, nil
		}
		c.Do(ctx, line)
	}
}

// tab extends the line as far as its completions agree, and lists them if that is no further.
func (c *Console) tab(ctx context.Context, line string) string {
	from, candidates := c.complete(ctx, line)
	if len(candidates) == 0 {
		return line
	}
	common := []rune(candidates[0])
	for _, candidate := range candidates {
		for !strings.HasPrefix(candidate, string(common)) {
			common = common[:len(common)-1]
		}
	}
	if extended := line[:from] + string(common); len(extended) > len(line) || len(candidates) == 1 {
		return extended
	}
	fmt.Fprintln(c.Out, strings.Join(candidates, "  "))
	return line
}

func (c *Console) quits(line string) bool {
	line = strings.TrimSpace(line)
	return c.form == nil && (line == "quit" || line == "exit")
}

// Script carries out every line, and reports whether they all worked.
func (c *Console) Script(ctx context.Context, in io.Reader) (bool, error) {
	ok := true
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, 16<<20)
	for lines.Scan() && !c.quits(lines.Text()) {
		ok = c.Do(ctx, strings.TrimPrefix(lines.Text(), "\ufeff")) && ok
	}
	if c.form != nil && c.form.Fields[0].Long && len(c.form.values) > 0 {
		ok = c.Do(ctx, ".") && ok
	}
	if c.form != nil {
		fmt.Fprintln(c.Out, "error: the input ended before the form was filled in")
		ok = false
	}
	return ok, lines.Err()
}
