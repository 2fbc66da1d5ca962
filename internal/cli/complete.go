package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/cfgtool/cfgtool/ast"
)

// completeTarget completes FILE, then SECTION, and with keys also SECTION.KEY and SECTION KEY.
func (s *source) completeTarget(keys bool) cobra.CompletionFunc {
	return func(_ *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		if len(args) == 0 {
			return []string{"ini"}, cobra.ShellCompDirectiveFilterFileExt
		}
		c, err := s.load(args[0])
		if err != nil || len(args) > 2 || len(args) == 2 && !keys {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		var names []string
		offer := func(name string) {
			if strings.HasPrefix(name, typed) && ast.Printable(name) == name {
				names = append(names, name)
			}
		}
		if len(args) == 2 {
			for key := range c.Section(args[1]).All() {
				offer(key)
			}
			return names, cobra.ShellCompDirectiveNoFileComp
		}
		for section := range c.Sections() {
			offer(section.Name())
		}
		if section, _, dotted := cutKey(c, typed); dotted && keys {
			for key := range c.Section(section).All() {
				offer(section + "." + key)
			}
		} else if keys { // a dot may follow
			return names, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
		}
		return names, cobra.ShellCompDirectiveNoFileComp
	}
}
