package explain

import (
	"strings"

	"github.com/cfgtool/cfgtool/resolver"
)

// A computedItem is what an item gives when it is read, where that is not its text.
type computedItem struct {
	Item    int    `json:"item"` // its index
	Written string `json:"written"`
	Result  string `json:"result"`
	Failed  bool   `json:"failed,omitempty"`
	Problem string `json:"problem,omitempty"`
}

// compute runs each % item of a value. It stops at one that reaches a limit, since the next may take as long.
func compute(v resolver.Value) (computed []computedItem) {
	for i := range v.Len() {
		item := v.Item(i)
		if !strings.HasPrefix(item.Raw(), "%") {
			continue
		}
		result, err := item.String()
		problem := resolver.Diagnose(err)
		entry := computedItem{Item: i, Written: item.Raw(), Result: result, Failed: !resolver.Usable(err)}
		if err != nil {
			entry.Problem = problem.Message
		}
		computed = append(computed, entry)
		if problem.Rule == resolver.RuleLimit {
			break
		}
	}
	return computed
}
