package glsl_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/cfgtool/cfgtool/lint/model/glsl"
)

func TestFreeNames(t *testing.T) {
	for source, want := range map[string]string{
		"void main() { gl_FragColor = texture2D(tex, gl_TexCoord[0].xy) * tint; }":      "tex:1 tint:3",
		"float f(in float a, vec2 b) { float c = 1e3, d = max(a, e); return c + b.x; }": "e:0",
		"// glow\n/* fade */ #define K(x) x * \\\n q\nfloat a = K(2.f) + q;":            "",
		"#define K 2\rfloat a = b; // c\rfloat d = e;":                                  "b:3 e:3",
		"struct P { float w; } one; P two; float[2] l = float[](1.0, one.w + two.w);":   "",
		"layout(location = 0) out vec4 color; void main() { color = weights[0]; }":      "weights:0",
		"void main() { for(int i = 0; i < count; i++) if(i > 1) discard; else break; }": "count:3",
	} {
		var got []string
		for _, use := range glsl.Scan(source).Free {
			got = append(got, fmt.Sprint(use.Name, ":", use.Role))
			if !strings.HasPrefix(source[use.Offset:], use.Name) {
				t.Errorf("%s is not at %d", use.Name, use.Offset)
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %q", source, got, want)
		}
	}
}

func TestGlobalsAndConditions(t *testing.T) {
	code := glsl.Scan("uniform float time;\n#ifdef A\nfloat b = c;\n#endif\nvoid main() { float local")
	if len(code.Globals) != 1 || !code.Globals["time"] || !code.Unclosed || !code.Free[0].Conditional {
		t.Errorf("got %+v", code)
	}
}

func TestCodePastTheLimitIsNotScanned(t *testing.T) {
	longest := strings.Repeat(" ", glsl.MaxSource-1) + "a"
	if code := glsl.Scan(longest); code.TooLong || len(code.Free) != 1 {
		t.Errorf("the longest code gives %+v", code)
	}
	if code := glsl.Scan(longest + ";"); !code.TooLong || code.Free != nil {
		t.Errorf("longer code gives %+v", code)
	}
}

func FuzzScan(f *testing.F) {
	f.Add("#if A\r\nlayout(x) uniform vec2[2] a, b;\n#endif\nvoid main() { c = texture(d, e.xy); } // \xff")
	f.Fuzz(func(t *testing.T, source string) {
		code := glsl.Scan(source)
		for _, use := range code.Free {
			if !strings.HasPrefix(source[use.Offset:], use.Name) || !code.Mentioned[use.Name] {
				t.Errorf("%q is not at %d, or is not mentioned", use.Name, use.Offset)
			}
		}
	})
}
