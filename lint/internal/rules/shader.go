package rules

import (
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model"
	"github.com/cfgtool/cfgtool/lint/model/glsl"
	"github.com/cfgtool/cfgtool/lint/model/script"
	"github.com/cfgtool/cfgtool/lint/rule"
	"github.com/cfgtool/cfgtool/resolver"
	"github.com/cfgtool/cfgtool/resolver/value"
)

var brokenShader = &rule.Rule{
	Name:      "broken-shader",
	Severity:  ast.Warning,
	Summary:   "A shader whose parameters, keys and code disagree",
	Unanimous: true,
	Needs:     []rule.AnyFact{builtinKinds},
	Section:   checkShader,
}

func checkShader(p *rule.Pass, s *model.Section) {
	if !isBuiltAs(p, s, builtinKinds.Of(p).shader) || hasUndeclaredAncestor(p, s) {
		return
	}
	sh := shader{Pass: p, section: s, params: map[string]ast.Place{}}
	if sh.readParams() && sh.readCode() {
		sh.compare()
	}
}

// A shader is the state of checking one.
type shader struct {
	*rule.Pass
	section *model.Section
	params  map[string]ast.Place // the items of ParamList
	pieces  []script.Text        // of its code
}

const doesNotCompile = "so the shader does not compile"

// readParams reports whether the names of the parameters are known.
func (sh *shader) readParams() bool {
	name := sh.section.Name
	for item, at := range script.ItemPlaces(sh.Value(name, "ParamList")) {
		param := item.Raw()
		_, repeated := sh.params[param]
		switch {
		case item.IsCommand():
			return false
		case param == "":
			continue
		case repeated:
			sh.Reportf(at, "ParamList has %s twice, %s", ast.Quote(param), doesNotCompile)
		case strings.ContainsAny(param, " ,"):
			names := strings.Fields(strings.ReplaceAll(param, ",", " "))
			d := sh.Reportf(at, "%s is no name, %s", ast.Quote(param), doesNotCompile)
			suggestList(d, param, strings.Join(names, " # "))
			return false
		}
		sh.params[param] = at
		sh.checkTime(param)
		sh.checkArray(param)
	}
	return !isDanglingReference(sh.Pass, name, "ParamList") && !mayChange(sh.Pass, name, "ParamList")
}

// checkTime looks at "time", which a period and the name of an FX may follow.
func (sh *shader) checkTime(param string) {
	v := sh.Value(sh.section.Name, param)
	rest, isTime := cutTime(v.Raw())
	if !isTime {
		return
	}
	if _, after, isNumber := value.Float(rest); isNumber {
		rest = strings.TrimSpace(after)
	}
	if v.Len() > 1 {
		sh.Reportf(v.Place(), "time cannot be an item of an array, so orx declares %s as one number", ast.Quote(param))
	} else if rest != "" && !sh.MayExist(rest) {
		sh.Reportf(v.Place(), "there is no section %s, so orx applies no FX to this time", ast.Quote(rest))
	} else if !isTrue(sh.Value(sh.section.Name, "UseCustomParam")) {
		hintf(sh.Pass, v.Place(), "time turns UseCustomParam on, which a debug build logs; add UseCustomParam = true")
	}
}

// checkArray finds an array that mixes numbers, vectors and textures, or that is longer than orx's buffer.
func (sh *shader) checkArray(param string) {
	const maxItems = 256
	v := sh.Value(sh.section.Name, param)
	if v.Len() > maxItems {
		sh.Reportf(v.Place(), "%s has %d items, and orx has room for %d", param, v.Len(), maxItems).Severity = ast.Error
	}
	typeOf := func(text string) string {
		if _, _, isVector := value.ReadVector(text); isVector {
			return "vector"
		}
		if _, rest, isNumber := value.FloatRange(text); isNumber && strings.Trim(rest, "f ") == "" {
			return "number"
		}
		return "texture"
	}
	_, isTime := cutTime(v.Raw())
	for item := range v.Items() {
		if !isTime && !item.IsCommand() && !v.IsCommand() && typeOf(item.Raw()) != typeOf(v.Raw()) {
			sh.Reportf(item.Place(), "%s is no %s, as the first item of %s is, and an array has one type",
				ast.Quote(item.Raw()), typeOf(v.Raw()), param)
			return
		}
	}
}

func cutTime(text string) (rest string, isTime bool) {
	word, rest, _ := strings.Cut(strings.ReplaceAll(text, "\t", " "), " ")
	return strings.TrimSpace(rest), strings.EqualFold(word, "time")
}

// readCode reports whether all of the code is known.
func (sh *shader) readCode() bool {
	name := sh.section.Name
	list := sh.Value(name, "CodeList")
	if !list.Exists() {
		return sh.addPiece(sh.Value(name, "Code"))
	}
	known := true
	for item := range list.Items() {
		section, key, dotted := strings.Cut(item.Raw(), ".")
		if !dotted {
			section, key = name, item.Raw()
		} else if section == "" {
			section = name
		}
		piece := sh.Value(section, key)
		isAbsent := !piece.Exists() && key != "" && !item.IsCommand()
		if isAbsent && !isDanglingReference(sh.Pass, section, key) && !sh.MayBeSet(section, key) {
			d := sh.Reportf(item.Place(), "%s has no key %s, so this part of the code is missing",
				ast.Quote(section), ast.Quote(key))
			suggestName(d, key, uncertain(nearestKey(sh.Pass, section, key, "")))
		}
		known = sh.addPiece(piece) && known
	}
	return known
}

func (sh *shader) addPiece(v resolver.Value) bool {
	if v.Len() > 1 {
		sh.Reportf(v.Item(0).Place(), "a # makes a list of this code, %s; put it in quotes", doesNotCompile)
	}
	sh.pieces = append(sh.pieces, script.NewText(v.Raw(), v.Place()))
	return v.Len() == 1 && !v.IsCommand()
}

// placeOf returns where a name stands, given its offset in the pieces with a line break after each.
func (sh *shader) placeOf(use glsl.Use) ast.Place {
	for _, piece := range sh.pieces {
		if use.Offset <= len(piece.Value) {
			return piece.Slice(ast.Span{Start: use.Offset, End: use.Offset + len(use.Name)}).Place
		}
		use.Offset -= len(piece.Value) + 1
	}
	return ast.Place{}
}

func (sh *shader) compare() {
	var source strings.Builder
	for _, piece := range sh.pieces {
		source.WriteString(piece.Value + "\n")
		if source.Len() > glsl.MaxSource {
			hintf(sh.Pass, piece.Place, "the code of %s has more than %d bytes, so it is not checked",
				ast.Quote(sh.section.Name), glsl.MaxSource)
			return
		}
	}
	code := glsl.Scan(source.String())
	last := sh.pieces[len(sh.pieces)-1]
	switch {
	case strings.TrimSpace(source.String()) == "":
		return
	case code.Unclosed:
		sh.Reportf(last.Until(1).Place, "this code leaves a bracket open, %s; outside quotes, a ; ends the value",
			doesNotCompile)
		return
	case !code.Mentioned["main"]:
		sh.Reportf(last.Until(1).Place, "this code has no function main, %s", doesNotCompile)
		return
	}
	reported := map[string]bool{}
	for _, use := range code.Free {
		if !use.Conditional && !reported[use.Name] {
			reported[use.Name] = sh.checkUse(use, reported)
		}
	}
	ownsList := setsItself(sh.Pass, sh.section.Name, "ParamList") && !sh.section.HasHeirs
	for param, at := range sh.params {
		isUsedWith := func(suffix string) bool { return code.Mentioned[param+suffix] }
		isUsed := code.Mentioned[param] || slices.ContainsFunc(paramSuffixes, isUsedWith)
		if code.Globals[param] {
			sh.Reportf(at, "orx declares %s, and so does the code, %s; remove it from the code",
				ast.Quote(param), doesNotCompile)
		} else if !isUsed && !reported[param] && ownsList {
			hintf(sh.Pass, at, "the code never uses %s", ast.Quote(param))
		}
	}
}

// paramSuffixes make the names that orx declares beside that of a texture or an array.
var paramSuffixes = []string{"_top", "_left", "_bottom", "_right", "_size"}

// checkUse reports whether it has found a mistake. It marks the parameter that a name is a typo for.
func (sh *shader) checkUse(use glsl.Use, reported map[string]bool) bool {
	if _, listed := sh.params[use.Name]; listed {
		return sh.checkRole(use)
	}
	for _, suffix := range paramSuffixes {
		if _, listed := sh.params[strings.TrimSuffix(use.Name, suffix)]; listed {
			return false
		}
	}
	d := sh.Reportf(sh.placeOf(use), "%s is not declared and is not in the ParamList of %s, %s",
		ast.Quote(use.Name), ast.Quote(sh.section.Name), doesNotCompile)
	nearest := nearestAmong(sh.Value(sh.section.Name, "ParamList").RawItems(), use.Name)
	suggestName(d, use.Name, uncertain(nearest))
	reported[nearest.Name] = true
	return true
}

// checkRole compares a use with the type that the parameter's value gives it.
func (sh *shader) checkRole(use glsl.Use) bool {
	name := sh.section.Name
	v := sh.Value(name, use.Name)
	if v.IsCommand() || isDanglingReference(sh.Pass, name, use.Name) || mayChange(sh.Pass, name, use.Name) {
		return false
	}
	_, rest, isNumber := value.Float(v.Raw())
	_, _, isVector := value.ReadVector(v.Raw())
	_, isTime := cutTime(v.Raw())
	isTexture := !isVector && !isTime && (!isNumber || strings.TrimSpace(rest) != "")
	switch {
	case use.Role == glsl.Sampled && !isTexture:
		sh.Reportf(v.Place(), "%s makes %s a number or a vector, and the code reads it as a texture, %s",
			ast.Quote(v.Raw()), use.Name, doesNotCompile)
	case use.Role == glsl.Sampled || !isTexture:
		return false
	case v.Raw() == "" && (use.Role == glsl.Operand || use.Role == glsl.Constructed):
		d := sh.Reportf(sh.params[use.Name], "%s has no value in %s, so orx makes it a texture, and the code "+
			"computes with it; give it a number or a vector", ast.Quote(use.Name), ast.Quote(name))
		if nearest := nearestKey(sh.Pass, name, use.Name, ""); nearest.Name != "" {
			d.Message += "; the section has " + ast.Quote(nearest.Name)
		}
	case isNumber && use.Role != glsl.Other:
		sh.Reportf(v.Place(), "%s is not just a number, so orx makes %s a texture, %s",
			ast.Quote(v.Raw()), use.Name, doesNotCompile)
	default:
		return false
	}
	return true
}
