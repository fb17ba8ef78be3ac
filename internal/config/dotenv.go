package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"strings"

	"github.com/joho/godotenv"

	"wingit/internal/textfile"
)

var (
	variableName = regexp.MustCompile(`^[A-Za-z_]\w*$`)

	// godotenv would expand $ and \, which mangles passwords and Windows paths.
	protect = strings.NewReplacer("$", "\ue000", `\`, "\ue001", "“", `"`, "”", `"`, "‘", "'", "’", "'")
	restore = strings.NewReplacer("\ue000", "$", "\ue001", `\`)
)

// readDotenv goes line by line, so that it can name a broken one. godotenv's
// own errors quote the file, token and all, and are never passed on.
func readDotenv(path string) (map[string]string, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	text, err := textfile.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s is %w", path, err)
	}
	values := map[string]string{}
	for i, line := range strings.Split(text, "\n") {
		broken := fmt.Errorf("line %d of %s is not of the form NAME=value", i+1, path)
		parsed, err := godotenv.Unmarshal(protect.Replace(line))
		if err != nil {
			return nil, broken
		}
		for name, value := range parsed {
			if !variableName.MatchString(name) {
				return nil, broken
			}
			if strings.HasPrefix(value, "#") { // NAME= # paste it here
				value = ""
			}
			values[name] = restore.Replace(value)
		}
	}
	return values, nil
}
