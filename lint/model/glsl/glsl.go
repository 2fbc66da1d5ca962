// Package glsl finds the names that a shader's code declares and uses. It is no compiler: it goes over the tokens
// once, and where it cannot tell, it takes a name as declared. So a name that it reports as free is one that a
// compiler would look for outside the code.
package glsl

import (
	"slices"
	"strings"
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

// A Use is one occurrence of a variable in the code.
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
	// Free are the uses of names that the code does not declare, other than GLSL's own.
	Free []Use
	// Globals are the names that it declares outside any function and any #if.
	Globals map[string]bool
	// Mentioned has every identifier.
	Mentioned map[string]bool
	// Unclosed is whether a bracket is still open at the end.
	Unclosed bool
	// TooLong means that the code is longer than [MaxSource]. It was not scanned, so the other fields say nothing.
	TooLong bool
}

// MaxSource is the length in bytes of the longest code that is scanned.
const MaxSource = 1 << 20

var (
	// statementKeywords are those after which a name is used, and not declared.
	statementKeywords = []string{"return", "else", "case", "do"}
	otherKeywords     = []string{"true", "false", "discard", "break", "continue", "default", "void"}
	textureFunctions  = []string{"texture", "texture2D", "texture2DLod", "textureLod", "texelFetch", "textureSize"}
)

// Scan finds the names in a shader's code.
func Scan(source string) Code {
	if len(source) > MaxSource {
		return Code{TooLong: true}
	}
	lexed := tokenize(source)
	p := parser{
		Code:             Code{Globals: map[string]bool{}, Mentioned: lexed.names},
		tokens:           lexed.tokens,
		declared:         lexed.directiveWords, // a macro may declare any of them
		declarationDepth: noDeclaration,
	}
	for i := range p.tokens {
		p.visit(i)
	}
	p.Unclosed = p.depth > 0
	// A declaration counts wherever it stands, since the scan knows no scopes.
	p.Free = slices.DeleteFunc(p.Free, func(use Use) bool { return p.declared[use.Name] })
	return p.Code
}

// A parser tells declarations from uses by the tokens next to each name.
type parser struct {
	Code
	tokens   []token
	declared map[string]bool
	depth    int // of brackets
	// declarationDepth is the depth of the declaration that a comma would continue.
	declarationDepth int
}

const noDeclaration = -1

// at returns a token, or an empty one outside the code.
func (p *parser) at(i int) token {
	if i < 0 || i >= len(p.tokens) {
		return token{}
	}
	return p.tokens[i]
}

func (p *parser) visit(i int) {
	switch p.tokens[i].text {
	case "(", "[", "{":
		p.depth++
	case ")", "]", "}":
		p.depth--
	case ";":
		p.declarationDepth = noDeclaration
	default:
		isField := p.at(i-1).text == "."
		if p.tokens[i].isName && !isField {
			p.visitName(i)
		}
	}
}

func (p *parser) visitName(i int) {
	before, name, after := p.at(i-1), p.at(i), p.at(i+1)
	continuesDeclaration := before.text == "," && p.depth == p.declarationDepth && !after.isName
	isTypeOrFunction := after.isName || after.text == "("
	followsStruct := before.text == "}" && after.text == ";"
	switch {
	case endsType(before) || continuesDeclaration:
		p.declared[name.text] = true
		p.declarationDepth = p.depth
		if p.depth == 0 && !name.conditional && !isTypeOrFunction {
			p.Globals[name.text] = true
		}
	case isTypeOrFunction || isBuiltIn(name.text):
	case followsStruct || p.isArrayType(i):
		p.declared[name.text] = true
	default:
		p.Free = append(p.Free, Use{name.text, name.offset, p.roleOf(i), name.conditional})
	}
}

// endsType reports whether a token may be the last of a type, so that a name after it is being declared.
func endsType(t token) bool {
	return t.isName && !slices.Contains(statementKeywords, t.text) || t.text == "]"
}

// isArrayType reports whether a name is the type in "float[3](" or "vec2[] name".
func (p *parser) isArrayType(i int) bool {
	if p.at(i+1).text != "[" {
		return false
	}
	closing := i + 2
	if p.at(closing).text != "]" {
		closing++ // past the size
	}
	next := p.at(closing + 1)
	return p.at(closing).text == "]" && (next.isName || next.text == "(")
}

func isBuiltIn(name string) bool {
	isReserved := strings.HasPrefix(name, "gl_") || strings.HasPrefix(name, "GL_") || strings.HasPrefix(name, "_")
	return isReserved || slices.Contains(otherKeywords, name) || slices.Contains(statementKeywords, name)
}

func (p *parser) roleOf(i int) Role {
	before, after := p.at(i-1), p.at(i+1)
	function := "" // of which the name starts the first argument
	if before.text == "(" {
		function = p.at(i - 2).text
	}
	switch {
	case after.text == "," && slices.Contains(textureFunctions, function):
		return Sampled
	case after.text == "[":
		return Other
	case function == "float" || strings.HasPrefix(function, "vec"):
		return Constructed
	case isOperator(before) || isOperator(after) || after.text == "." || before.text == "=":
		return Operand
	}
	return Other
}

func isOperator(t token) bool { return len(t.text) == 1 && strings.Contains("+-*/<>", t.text) }
