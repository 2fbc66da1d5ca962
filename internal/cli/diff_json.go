package cli

import (
	"github.com/cfgtool/cfgtool/internal/explain"
	"github.com/cfgtool/cfgtool/review"
)

// effectData is the JSON form of a value that has changed.
type effectData struct {
	Section   string   `json:"section"`
	Key       string   `json:"key"`
	Before    []string `json:"before"`
	After     []string `json:"after"`
	Inherited bool     `json:"inherited"`
	Renamed   bool     `json:"renamed,omitempty"`
	Where     []string `json:"where,omitempty"`
}

// causeData is the JSON form of an edit, with the values that it changes.
type causeData struct {
	Edit    review.Edit    `json:"edit"`
	Section string         `json:"section"`
	Key     string         `json:"key,omitempty"`
	Before  []string       `json:"before"`
	After   []string       `json:"after"`
	Place   *explain.Place `json:"place,omitempty"`
	Where   []string       `json:"where,omitempty"`
	Values  []effectData   `json:"values"`
}

func (a *app) causesData(causes []*review.Cause) []causeData {
	data := make([]causeData, len(causes))
	for i, cause := range causes {
		place := explain.PlaceOf(cause.Place)
		if place != nil && cause.Revision != "" {
			place.File = cause.Revision + ":" + place.File
		}
		data[i] = causeData{
			Edit:    cause.Edit,
			Section: cause.Section,
			Key:     cause.Key,
			Before:  cause.Before,
			After:   cause.After,
			Place:   place,
			Where:   cause.Where,
			Values:  a.effectsData(cause),
		}
	}
	return data
}

func (a *app) effectsData(cause *review.Cause) []effectData {
	data := make([]effectData, len(cause.Effects))
	for i, effect := range cause.Effects {
		a.checkUTF8At(cause.Place, effect.Section, effect.Key)
		a.checkUTF8At(cause.Place, effect.Before...)
		a.checkUTF8At(cause.Place, effect.After...)
		data[i] = effectData{
			Section:   effect.Section,
			Key:       effect.Key,
			Before:    effect.Before,
			After:     effect.After,
			Inherited: effect.Inherited,
			Renamed:   effect.Renamed,
			Where:     effect.Where,
		}
	}
	return data
}
