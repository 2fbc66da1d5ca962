package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/resolver"
)

const noFiles = cobra.ShellCompDirectiveNoFileComp

// completeSection completes the arguments FILE SECTION in a shell.
func (l *loader) completeSection(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	if len(args) == 0 {
		return completeFile()
	}
	in, err := l.read(cmd.Context(), nil, args[0])
	if err != nil || len(args) > 1 {
		return nil, noFiles
	}
	return startingWith(typed, sectionNames(in.cursor)), noFiles
}

// completeSectionOrKey completes the arguments FILE SECTION.KEY and FILE SECTION KEY in a shell.
func (l *loader) completeSectionOrKey(
	cmd *cobra.Command, args []string, typed string,
) ([]string, cobra.ShellCompDirective) {
	if len(args) == 0 {
		return completeFile()
	}
	in, err := l.read(cmd.Context(), nil, args[0])
	if err != nil || len(args) > 2 {
		return nil, noFiles
	}
	if len(args) == 2 {
		return startingWith(typed, keyNames(in.cursor.Section(args[1]), "")), noFiles
	}
	names := sectionNames(in.cursor)
	section, _, hasDot := splitKey(typed, declaredIn(in.cursor))
	if !hasDot {
		// The shell must add no space, since a dot may follow.
		return startingWith(typed, names), noFiles | cobra.ShellCompDirectiveNoSpace
	}
	names = append(names, keyNames(in.cursor.Section(section), section+".")...)
	return startingWith(typed, names), noFiles
}

func completeFile() ([]string, cobra.ShellCompDirective) {
	return []string{"ini"}, cobra.ShellCompDirectiveFilterFileExt
}

func sectionNames(c *resolver.Cursor) (names []string) {
	for section := range c.Sections() {
		names = append(names, section.Name())
	}
	return names
}

func keyNames(section resolver.Section, prefix string) (names []string) {
	for key := range section.All() {
		names = append(names, prefix+key)
	}
	return names
}

// startingWith returns the names that start with typed, less those that are not safe to print in a terminal.
func startingWith(typed string, names []string) (matches []string) {
	for _, name := range names {
		if strings.HasPrefix(name, typed) && ast.Printable(name) == name {
			matches = append(matches, name)
		}
	}
	return matches
}
