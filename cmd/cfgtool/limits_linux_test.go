package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// chain fills a format with each number below count and the next.
func chain(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i, i+1)
	}
	return text.String()
}

func TestLimitsUnderACapOnMemory(t *testing.T) {
	const caps = "ulimit -d 1000000 && ulimit -t 60 && exec cfgtool " // kilobytes, and seconds of processor time
	loading := []string{
		"resolve main.ini",
		"explain main.ini A.K",
		"lint main.ini",
		"graph main.ini --references",
		"diff main.ini main.ini",
		"rename main.ini A B",
	}
	computing := []string{"resolve main.ini A.K --eval", "eval main.ini 'Get A K'"}
	doublingText := "[A]\nK = ab\n" + strings.Repeat("%Set A K &A.K&A.K\n\n", 60)
	doublingLists := "[A]\nK = % Get L0 K\n" +
		chain("[L%d]\nK = %% > Get L%d K, > Get L%[2]d K, + < <\n", 40) + "[L40]\nK = 1\n"
	doublingChildren := chain("[S%d]\nChildList = S%d # S%[2]d\n", 60) + "[S60]\n"
	misspeltNames := chain("[Section%d]\nAlpha = 1\nChildList = Sektion%d\n", 20_000)
	for name, test := range map[string]struct {
		config, says string
		commands     []string
	}{
		"includes that double": {"@0.ini@\n", "50000 files", loading},
		"text that doubles":    {doublingText, "65536 bytes", loading},
		"lists that double":    {doublingLists, "1000000 steps", computing},
		"children that double": {doublingChildren, "1000000 items", []string{"spawn main.ini S0"}},
		"parents":              {chain("[S%d@S%d]\n", 100_000), "more than 4096 long", loading},
		"references":           {chain("[S%d]\nK = @S%d\n", 100_000), "more than 4096 long", loading},
		"an endless Repeat":    {"[A]\nK = % Repeat -1 Math.Add 1 1\n", "1000000 steps", computing},
		"reading itself":       {"[A]\nK = % Get A K\n", "A.K -> A.K", append(computing, "lint")},
		"a device":             {"@/dev/zero@\n[A]\nK = 1\n", "a device or a pipe", loading[:5]},
		"a pipe":               {"@pipe@\n[A]\nK = 1\n", "a device or a pipe", loading[:5]},
		"misspelt names":       {misspeltNames, `did you mean "Section19999"`, []string{"lint --format concise"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			write(t, dir, "main.ini", test.config)
			must(t, syscall.Mkfifo(filepath.Join(dir, "pipe"), 0o600))
			for i := 0; i < 40 && strings.HasPrefix(test.config, "@0"); i++ {
				write(t, dir, fmt.Sprint(i, ".ini"), fmt.Sprintf("@%d.ini@\n@%[1]d.ini@\n", i+1))
			}
			for _, command := range test.commands {
				if out, status := shell(t, dir, caps+command); status != 1 || !strings.Contains(out, test.says) {
					t.Errorf("%s: status %d, and no %q in %.500s", command, status, test.says, out)
				}
			}
		})
	}
}
