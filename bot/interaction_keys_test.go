package bot

import (
	"reflect"
	"testing"
)

// Keys are matched exactly, so a field with no tag would silently stay empty.
func TestEveryFieldOfAnInteractionNamesItsKey(t *testing.T) {
	seen := map[reflect.Type]bool{}
	var inspect func(reflect.Type)
	inspect = func(kind reflect.Type) {
		if seen[kind] {
			return
		}
		seen[kind] = true
		switch kind.Kind() {
		case reflect.Pointer, reflect.Slice, reflect.Map:
			inspect(kind.Elem())
		case reflect.Struct:
			for field := range kind.Fields() {
				if field.IsExported() && field.Tag.Get("json") == "" {
					t.Errorf("%s of %s has no json tag", field.Name, kind)
				}
				inspect(field.Type)
			}
		}
	}
	inspect(reflect.TypeFor[interaction]())
}
