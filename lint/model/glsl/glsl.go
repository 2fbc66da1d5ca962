// Package glsl finds the names that a shader's code declares and uses. It is no compiler: it goes over the tokens
// once, and where it cannot tell, it takes a name as declared. So a name that it reports as free is one that a
// compiler would look for outside the code.
package glsl

import (
	"slices"
	"strings"
	"text/scanner"
)

// A Role is how code uses a name.
type Role uint8

// The roles.
const (
	Other       Role = iota
	Sampled          // the first argument of a function that reads a texture
	Constructed      // an argument of a constructor such as vec4
	Operand          // beside an arithmetic operator, or before a swizzle
)

// A Use is one time that code names a variable.
type Use struct {
	Name string
	// Offset is in bytes from the start of the code.
	Offset int
	Role   Role
	// Conditional is whether it stands under an #if, so that it may not be compiled.
	Conditional bool
}

// Code is what a scan has found.
type Code struct {
	// Free are the uses of names that the code does not declare, less GLSL's own.
	Free []Use
	// Globals are the names that it declares outside any function and any #if.
	Globals map[string]bool
	// Mentioned has every identifier.
	Mentioned map[string]bool
	// Unclosed is whether a bracket is still open at the end.
	Unclosed bool
}

type token struct {
	text        string
	offset      int
	isName      bool
	conditional bool
}

// statements are the keywords after which a name is used, and not declared.
var statements = []string{"return", "else", "case", "do"}

var keywords = []string{"true", "false", "discard", "break", "continue", "default", "void"}

// Scan goes over a shader's code.
func Scan(source string) Code {
	code := Code{Globals: map[string]bool{}, Mentioned: map[string]bool{}}
	declared := map[string]bool{}
	tokens := tokenize(source, declared, code.Mentioned)
	at := func(i int) token {
		if i < 0 || i >= len(tokens) {
			return token{}
		}
		return tokens[i]
	}
	var uses []Use
	depth := 0
	declaring := -1 // the depth of the declaration that a comma would continue
	for i, t := range tokens {
		before, after := at(i-1), at(i+1)
		switch {
		case strings.Contains("([{", t.text):
			depth++
		case strings.Contains(")]}", t.text):
			depth--
		case t.text == ";":
			declaring = -1
		case !t.isName || before.text == ".":
		case startsDeclaration(before) || before.text == "," && depth == declaring && !after.isName:
			declared[t.text] = true
			declaring = depth
			if depth == 0 && !t.conditional && !after.isName && after.text != "(" {
				code.Globals[t.text] = true
			}
		case after.isName || after.text == "(" || isBuiltIn(t.text):
		case before.text == "}" && after.text == ";" || isArrayType(tokens[i+1:]):
			declared[t.text] = true
		default:
			uses = append(uses, Use{t.text, t.offset, roleOf(at(i-2), before, after), t.conditional})
		}
	}
	code.Unclosed = depth > 0
	code.Free = slices.DeleteFunc(uses, func(use Use) bool { return declared[use.Name] })
	return code
}

func startsDeclaration(t token) bool {
	return t.isName && !slices.Contains(statements, t.text) || t.text == "]"
}

// isArrayType reports whether what follows a name is that of "float[3](" or "vec2[] name".
func isArrayType(rest []token) bool {
	if len(rest) == 0 || rest[0].text != "[" {
		return false
	}
	for i := 1; i <= 2 && i+1 < len(rest); i++ {
		if rest[i].text == "]" {
			return rest[i+1].isName || rest[i+1].text == "("
		}
	}
	return false
}

func isBuiltIn(name string) bool {
	return strings.HasPrefix(name, "gl_") || strings.HasPrefix(name, "GL_") || strings.HasPrefix(name, "_") ||
		slices.Contains(keywords, name) || slices.Contains(statements, name)
}

func roleOf(function, before, after token) Role {
	isOperator := func(t token) bool { return t.text != "" && strings.Contains("+-*/<>", t.text) }
	switch {
	case before.text == "(" && after.text == "," && slices.Contains(samplers, function.text):
		return Sampled
	case after.text == "[":
		return Other
	case before.text == "(" && (function.text == "float" || strings.HasPrefix(function.text, "vec")):
		return Constructed
	case isOperator(before) || isOperator(after) || after.text == "." || before.text == "=":
		return Operand
	}
	return Other
}

var samplers = []string{"texture", "texture2D", "texture2DLod", "textureLod", "texelFetch", "textureSize"}

// tokenize leaves out comments, layout qualifiers and directives. Each name in a directive counts as declared.
func tokenize(source string, declared, mentioned map[string]bool) (tokens []token) {
	var s scanner.Scanner
	// The scanner knows only \n as the end of a line. Offsets stay as they are.
	s.Init(strings.NewReader(strings.NewReplacer("\r\n", " \n", "\r", "\n").Replace(source)))
	s.Mode = scanner.ScanIdents | scanner.ScanComments | scanner.SkipComments
	s.Error = func(*scanner.Scanner, string) {} // a compiler would complain; the names can still be told
	s.IsIdentRune = func(r rune, _ int) bool {
		return r == '_' || r >= '0' && r <= '9' || r|0x20 >= 'a' && r|0x20 <= 'z'
	}
	conditions, directiveLine := 0, 0
	previous, inLayout := "", false
	for kind := s.Scan(); kind != scanner.EOF; kind = s.Scan() {
		text := s.TokenText()
		isName := kind == scanner.Ident && text[0] > '9'
		if isName {
			mentioned[text] = true
		}
		switch {
		case text == "#":
			directiveLine = s.Line
		case s.Line == directiveLine && text == `\`:
			directiveLine++
		case s.Line == directiveLine && previous == "#" && strings.HasPrefix(text, "if"):
			conditions++
		case s.Line == directiveLine && previous == "#" && text == "endif":
			conditions--
		case s.Line == directiveLine:
			declared[text] = true
		case text == "layout" || inLayout:
			inLayout = text != ")"
		default:
			tokens = append(tokens, token{text, s.Offset, isName, conditions > 0})
		}
		previous = text
	}
	return tokens
}
