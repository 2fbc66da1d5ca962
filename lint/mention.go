package lint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/schema"
	"github.com/cfgtool/cfgtool/resolver/command"
)

// A Role is the way in which a text names a section or a file.
type Role string

// The roles.
const (
	Opens     Role = "header"    // [Name]
	AsParent  Role = "parent"    // [Heir@Name]
	Referred  Role = "reference" // Key = @Name
	InValue   Role = "value"     // ChildList = Name
	InCommand Role = "command"   // % Get Name Key
	AsFile    Role = "file"      // an include or an asset
)

// A Mention is a place whose text is certainly the name of a section, or of a file.
type Mention struct {
	ast.Place
	Role Role
	Path string // of the file
}

// Mentions returns every mention in the programs, in order of place.
func Mentions(programs []*Program) []Mention {
	collect := &Rule{Name: "mention", Program: mentionFiles, File: mentionsInFile, Key: mentionsInUse}
	var all []Mention
	for _, p := range applyRules(programs, []*Rule{collect}) {
		all = append(all, p.mentions...)
	}
	order := func(a, b Mention) int { return cmp.Or(cmp.Compare(a.File(), b.File()), cmp.Compare(a.Start, b.Start)) }
	slices.SortStableFunc(all, order)
	return slices.CompactFunc(all, func(a, b Mention) bool { return order(a, b) == 0 })
}

func (p *Pass) mention(at ast.Place, role Role) {
	if at.Source != nil && at.Len() > 0 {
		p.mentions = append(p.mentions, Mention{Place: at, Role: role})
	}
}

// mentionHeader takes each name of a text written Heir@Parent.
func (p *Pass) mentionHeader(at ast.Place, first, others Role) {
	role := first
	for name := range ast.HeaderNames(at.Source.Text, at.Span) {
		p.mention(ast.Place{Source: at.Source, Span: name}, role)
		role = others
	}
}

func mentionFiles(p *Pass) {
	for _, f := range p.Config.Files() {
		if f.Source != nil && f.At.Source != nil {
			p.mentions = append(p.mentions, Mention{namePlace(f), AsFile, p.Abs(f.Source.Name)})
		}
	}
}

func mentionsInFile(p *Pass, f *File) {
	for i := range f.Nodes {
		if n := &f.Nodes[i]; n.Kind == ast.Header {
			p.mentionHeader(f.At(n.Name), Opens, AsParent)
		} else if n.Is(ast.Conditional) {
			p.eachCall(n.Value.Of(f.Text), f.At(n.Value), onItsOwnLine, 0, mentionsInCall)
		}
	}
	p.checkWrittenCalls(f, mentionsInCall)
	// What is written counts too where it is overridden, or only heirs read it.
	for section, n := range f.Entries() {
		if ref, isReference := n.Reference(f.Text); isReference {
			p.mentionHeader(f.At(ref.Section), Referred, Referred)
			continue
		}
		key, kinds := n.Name.Of(f.Text), p.kinds.ordinary
		if s := p.Section(section); s != nil && section != p.Cursor.DefaultParent() {
			kinds = s.Reach
		}
		t := p.TypeOf(key, kinds)
		for item := range n.Items(f.Text) {
			switch text := item.Of(f.Text); {
			case ast.IsCommand(text):
			case !t.Names().Empty() || section == "Config" && key == "DefaultParent":
				p.mentionHeader(f.At(item), InValue, InValue)
			case t.Has(schema.Line) || t.Key == nil && strings.ContainsAny(text, " \t"): // the game's own key may hold a command
				p.eachCall(text, f.At(item), inEvent, 0, mentionsInCall)
			}
		}
	}
}

// mentionsInUse finds the names at the ends of references, and the assets.
func mentionsInUse(p *Pass, u *Use) {
	asset := slices.IndexFunc(u.Type.Alternatives, func(a schema.Alternative) bool { return a.Form == schema.Asset })
	if p.checkCalls(u, mentionsInCall); asset < 0 && u.Type.Names().Empty() {
		return
	}
	for item := range u.Value.Items() {
		at := item.Place()
		switch {
		case at.Source == nil || at.Text() != item.Raw() || item.IsCommand():
		case asset < 0:
			p.mentionHeader(at, InValue, InValue)
		default:
			if file := p.findAsset(u.Type.Alternatives[asset].Words[0], item.Raw()).path; file != "" {
				p.mentions = append(p.mentions, Mention{at, AsFile, file})
			}
		}
	}
}

// sectionParams are the parameters of the Config commands that name a section.
var sectionParams = []string{"Section", "Parent", "NewName"}

func mentionsInCall(p *Pass, c *call) {
	if c.at.Text() != c.line || c.spec == nil && c.source == inEvent {
		return
	}
	sectionOf := func(name ast.Span) {
		if dot := strings.IndexByte(name.Of(c.line), '.'); dot > 0 && name.Of(c.line)[:dot] != "@" && name.Of(c.line)[:dot] != "^" {
			p.mention(c.place(ast.Span{Start: name.Start, End: name.Start + dot}), InCommand)
		}
	}
	sectionOf(c.variable)
	for i, arg := range c.args {
		for name := range command.Variables(arg.Of(c.line)) {
			sectionOf(ast.Span{Start: arg.Start + name.Start, End: arg.Start + name.End})
		}
		if c.spec == nil || i+c.given >= len(c.spec.Params) || arg.Computed() {
			continue
		}
		param := c.spec.Params[i+c.given]
		if arg.Of(c.line) == `"`+arg.Text+`"` {
			arg.Start, arg.End = arg.Start+1, arg.End-1
		}
		switch {
		case c.spec.Name == "Config.GetValue" && len(c.args) == 1 || c.spec.Name == "Config.SetValue" && len(c.args) == 2 && i == 0:
			sectionOf(arg.Span)
		case !param.Refined.Kinds.Empty() || strings.HasPrefix(c.spec.Name, "Config.") && slices.Contains(sectionParams, param.Name):
			if !strings.HasPrefix(arg.Text, "@") {
				p.mentionHeader(c.place(arg.Span), InCommand, InCommand)
			}
		}
	}
}

// Implied returns why the engine finds a section without any text that names it, or "".
func (p *Pass) Implied(s *Section) string {
	switch {
	case p.isSettings(s.Name):
		return "orx reads these settings by the section's name"
	case s.attached:
		return "orx finds this section by the name of an animation"
	}
	return ""
}
