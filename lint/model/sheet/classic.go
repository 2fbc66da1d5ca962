package sheet

import (
	"strconv"
	"strings"

	"github.com/cfgtool/cfgtool/ast"
	"github.com/cfgtool/cfgtool/lint/model/script"
	"github.com/cfgtool/cfgtool/resolver"
)

// buildClassic builds a set in the style before orx 1.8, in which each frame and each link has a section.
func (b *builder) buildClassic() {
	list := b.section.Value("AnimationList")
	if !list.Exists() {
		b.report(NoStart, "", b.section.Place(), "[%s] has no StartAnim, so orx builds none of its animations",
			ast.Printable(b.set.Name))
		return
	}
	b.set.Classic = true
	read := b.newReader()
	for item, place := range script.ItemPlaces(list) {
		if name := read.text(item); name != "" {
			b.set.add(b.buildClassicAnimation(name, place))
		}
	}
	b.checkCount()
	for item := range b.section.Value("LinkList").Items() {
		if link := read.open(b.section.Cursor(), read.text(item)); link.Exists() {
			b.addClassicLink(link)
		}
	}
}

func (b *builder) buildClassicAnimation(name string, place ast.Place) *Animation {
	cursor := b.section.Cursor()
	read := b.newReader()
	section := read.open(cursor, name)
	animation := &Animation{Name: name, Section: name, Place: place, Described: section.Exists(), cursor: cursor}
	n := 1
	for ; section.Value("KeyData" + strconv.Itoa(n)).Exists(); n++ {
		number := strconv.Itoa(n)
		data := section.Value("KeyData" + number)
		graphic := read.open(cursor, read.text(data))
		shown := b.picture(graphic, "", read)
		if !shown.exists() {
			continue
		}
		duration := section.Value("KeyDuration" + number)
		if !duration.Exists() {
			duration = section.Value("DefaultKeyDuration")
		}
		frame := shown.frame(graphic.Name())
		frame.Duration = read.number(duration)
		frame.Event = read.text(section.Value("KeyEventName" + number))
		frame.EventValue = read.number(section.Value("KeyEventValue" + number))
		if frame.Duration <= 0 && len(animation.Frames) > 0 && !read.uncertain {
			b.report(NoDuration, name, firstPlace(duration.Place(), section.Place()),
				"frames of %s have no duration, which stops a debug build; set DefaultKeyDuration", ast.Quote(name))
		}
		animation.Frames = append(animation.Frames, frame)
	}
	animation.Failed = n == 1
	animation.Estimated = read.uncertain
	if later := section.Value("KeyData" + strconv.Itoa(n+1)); later.Exists() {
		b.report(UnusedFrame, name, later.Place(), "%s has no KeyData%d, so orx stops before this frame",
			ast.Quote(name), n)
	} else if animation.Failed && section.Exists() {
		b.report(NoFrames, name, place, "%s has no KeyData1, so orx leaves it out", ast.Quote(name))
	}
	return animation
}

func (b *builder) addClassicLink(section resolver.Section) {
	read := b.newReader()
	for _, key := range []string{"Source", "Destination"} {
		end := section.Value(key)
		name := read.text(end)
		if b.set.Animation(name) != nil {
			continue
		}
		if read.open(section.Cursor(), name).Exists() {
			b.report(BadLink, "", end.Place(), "%s is not in the AnimationList of [%s], so orx drops this link",
				ast.Quote(name), ast.Printable(b.set.Name))
		}
		return
	}
	property := strings.ToLower(read.text(section.Value("Property")))
	link := Link{
		To:          read.text(section.Value("Destination")),
		Immediate:   strings.Contains(property, "immediate"),
		ClearTarget: strings.Contains(property, "cleartarget"),
		Priority:    DefaultPriority,
		Place:       section.Place(),
	}
	if priority := section.Value("Priority"); priority.Exists() {
		link.Priority = read.integer(priority)
	}
	from := b.set.Animation(read.text(section.Value("Source")))
	for _, earlier := range from.Links {
		if earlier.To == link.To {
			b.reportSecondLink(from, link)
			return
		}
	}
	from.Links = append(from.Links, link)
}

func firstPlace(places ...ast.Place) ast.Place {
	for _, place := range places {
		if place.Source != nil {
			return place
		}
	}
	return ast.Place{}
}
