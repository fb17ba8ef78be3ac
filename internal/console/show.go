package console

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"wingit/internal/chat"
	"wingit/internal/picture"
)

// show prints a message under a line that says who sees it, and reports whether its files were saved.
func (c *Console) show(message chat.Message, pressed origin) bool {
	where := origin{message: len(c.buttons) + 1, channel: c.here().Channel}
	audience := "everyone sees"
	update := message.To == chat.Update || message.To == chat.PrivateUpdate && pressed.only != 0
	if update && pressed.only != 0 || !update && message.To != chat.Public {
		where.only, audience = c.user.ID, "only "+c.user.Name+" sees"
	}
	if update {
		where, audience = pressed, audience+", edited"
		for i := range c.buttons {
			if c.buttons[i].message == pressed.message {
				c.buttons[i].channel = 0
			}
		}
	}
	var lines []string
	if message.Title != "" {
		lines = append(lines, c.style(bold, c.plain(message.Title)))
	}
	lines = append(lines, strings.Split(c.plain(message.Body), "\n")...)
	saved := true
	save := func(name string, data []byte) {
		path := filepath.Join(c.SaveDir, fmt.Sprint(c.lastID, "-", name))
		if err := os.WriteFile(path, data, 0o600); err != nil {
			lines, saved = append(lines, "error: "+err.Error()), false
		} else {
			lines = append(lines, "saved "+path)
		}
	}
	if shown := message.Picture; shown != nil {
		if lines = append(lines, diceArt(shown.Dice)...); shown.Dice == nil {
			lines = append(lines, "chart: "+shown.Alt)
		}
		if c.SaveDir != "" {
			save("picture.png", shown.PNG)
		}
	}
	if file := message.File; file != nil && c.SaveDir != "" {
		save(file.Name, file.Data)
	} else if file != nil {
		lines = append(lines, "file "+file.Name+":")
		for line := range strings.Lines(string(file.Data)) {
			lines = append(lines, chat.OneLine(line))
		}
	}
	var row []string
	for _, button := range message.Buttons {
		c.buttons = append(c.buttons, postedButton{button, where})
		row = append(row, fmt.Sprintf("[%d: %s]", len(c.buttons), button.Label))
	}
	for buttons := range slices.Chunk(row, 5) {
		lines = append(lines, strings.Join(buttons, " "))
	}
	colour := toneColours[message.Tone]
	fmt.Fprintln(c.Out, c.style(colour, "┌ "+audience))
	for _, line := range lines {
		fmt.Fprintln(c.Out, strings.TrimRight(c.style(colour, "│")+" "+line, " "))
	}
	return saved
}

const bold = "1"

var toneColours = map[chat.Tone]string{chat.Neutral: "34", chat.Good: "32", chat.Bad: "31", chat.Mixed: "33", chat.Secret: "35", chat.Problem: "31"}

func (c *Console) style(code, text string) string {
	if !c.Styled {
		return text
	}
	return "\x1b[" + code + "m" + text + "\x1b[0m"
}

var markup = regexp.MustCompile("\\\\(.)|```\n((?s:.*?))\n```|`([^`]*)`|\\*\\*((?:\\\\.|[^\\\\])+?)\\*\\*|~~(\\d+)~~|<(@&|@|#|t:)(\\d+)(?::f)?>")

// plain shows Markdown as Discord would, as far as a terminal can.
func (c *Console) plain(text chat.Markdown) string {
	return markup.ReplaceAllStringFunc(string(text), func(found string) string {
		part := markup.FindStringSubmatch(found)
		id, _ := strconv.ParseInt(part[7], 10, 64)
		switch name, known := c.names[id]; {
		case part[4] != "":
			return c.style(bold, c.plain(chat.Markdown(part[4])))
		case part[5] != "":
			return "(" + part[5] + ")"
		case part[6] == "t:":
			return time.Unix(id, 0).In(c.Now().Location()).Format("2 Jan 2006 15:04")
		case part[6] != "" && known:
			return part[6][len(part[6])-1:] + name
		case part[6] != "":
			return found
		default:
			return part[1] + part[2] + part[3]
		}
	})
}

var pipRows = [...][3]string{
	1: {"     ", "  ●  ", "     "}, 2: {"    ●", "     ", "●    "}, 3: {"    ●", "  ●  ", "●    "},
	4: {"●   ●", "     ", "●   ●"}, 5: {"●   ●", "  ●  ", "●   ●"}, 6: {"●   ●", "●   ●", "●   ●"},
}

// diceArt draws a few dice large and more of them small. Dropped dice have dotted sides.
func diceArt(groups [][]picture.Die) []string {
	dice := slices.Concat(groups...)
	if len(dice) == 0 || len(dice) > picture.MaxDice {
		return nil
	}
	if len(dice) > 7 {
		line := ""
		for _, group := range groups {
			for _, die := range group {
				if die.Sides == 6 {
					line += string(rune('⚀'+die.Face-1)) + " "
				} else {
					line += fmt.Sprintf("‹%d› ", die.Face)
				}
			}
			line += " "
		}
		return []string{line}
	}
	lines := make([]string, 5)
	for _, die := range dice {
		side, edge := "│", "───────"
		if die.Dropped {
			side, edge = "┊", "┈┈┈┈┈┈┈"
		}
		rows := [3]string{"", strconv.Itoa(die.Face), chat.Clip("d"+strconv.Itoa(die.Sides), 7)}
		if die.Sides == 6 {
			rows = pipRows[die.Face]
		}
		lines[0] += "╭" + edge + "╮ "
		for i, row := range rows {
			lines[i+1] += fmt.Sprintf("%s%-7s%s ", side, strings.Repeat(" ", (7-len([]rune(row)))/2)+row, side)
		}
		lines[4] += "╰" + edge + "╯ "
	}
	return lines
}
