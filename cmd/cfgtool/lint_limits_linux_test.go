package main

import (
	"strings"
	"testing"
)

// The caps are in kilobytes, and in seconds of processor time.
const lintUnderCaps = "ulimit -d 2000000 && ulimit -t 60 && exec cfgtool lint main.ini "

func TestAnEndlessBaselineIsRefused(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "main.ini", "[Display]\nTitle = Small\n")
	out, status := shell(t, dir, lintUnderCaps+"--baseline /dev/zero")
	if status != 2 || !strings.Contains(out, "past the limit of 250 MiB") {
		t.Errorf("status %d, and %.500s", status, out)
	}
}

// Each config is within the limits, and would take minutes or gigabytes if its check were quadratic.
func TestLintOfLargeShapesUnderACap(t *testing.T) {
	const sprite = "Graphic = @\nTexture = pixel\n"
	const part = sprite + "Body = @\nDynamic = true\nPartList = @\nType = box\n"
	longList := "[Base]\nChildList =\n" + chain("ChildList += S%d # S%d\n", 2000)
	longShader := "[O]\nShaderList = S\n[S]\nPiece = " + strings.Repeat("x ", 4000) +
		"\nCodeList = " + strings.Repeat("Piece # ", 200) + "Piece\n"
	endlessSheet := "[S]\nAnimationSet = @\n" + sprite + "KeyDuration = 1\nStartAnim = A0\nFrameSize = (1, 1)\n" +
		"TextureSize = (60000, 1)\n" + chain("A%d-> = A%d\n", 200)
	for name, test := range map[string]struct{ config, says string }{
		"heirs in their own list": {longList + chain("[S%d@Base]\nN = %d\n", 4000), "contains itself"},
		"a reopened track": {
			"[O]\nTrackList = T\n" + chain("[T]\n%d = > Object.GetName ^, Log < %d\n", 6000), "has 6000 times"},
		"collision flags": {
			chain("[P%[1]d]\n"+part+"SelfFlags = f%[1]d\nCheckMask = f%[2]d\n", 3000), "more than 16 collision flags"},
		"a shader":   {longShader, "more than 1048576 bytes"},
		"frames":     {endlessSheet, "has 201 animations"},
		"conditions": {chain("@Get A K%d?%d.ini@\n", 200), `there is no file "200.ini"`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			write(t, dir, "main.ini", "[Display]\nTitle = Large\n"+test.config)
			out, status := shell(t, dir, lintUnderCaps+"--format concise")
			if !strings.Contains(out, test.says) {
				t.Errorf("status %d, and no %q in %.500s", status, test.says, out)
			}
		})
	}
}
