package report

// These are the parts of SARIF 2.1.0 that a report uses, under the standard's names.

const (
	sarifVersion  = "2.1.0"
	sarifLanguage = "en-US"
	sarifSchema   = "https://raw.githubusercontent.com/oasis-tcs/sarif-spec/main/" +
		"sarif-2.1/schema/sarif-schema-2.1.0.json"
)

type sarifLog struct {
	Schema  string     `json:"$schema"`
	Version string     `json:"version"`
	Runs    []sarifRun `json:"runs"`
}

type sarifRun struct {
	Tool               sarifTool                   `json:"tool"`
	OriginalURIBaseIDs map[string]artifactLocation `json:"originalUriBaseIds"`
	Language           string                      `json:"language"`
	ColumnKind         string                      `json:"columnKind"`
	NewlineSequences   []string                    `json:"newlineSequences"`
	Results            []sarifResult               `json:"results"`
}

type sarifTool struct {
	Driver toolComponent `json:"driver"`
}

type toolComponent struct {
	Name     string                `json:"name"`
	Version  string                `json:"version"`
	Language string                `json:"language"`
	Rules    []reportingDescriptor `json:"rules,omitempty"`
}

type reportingDescriptor struct {
	ID                   string                 `json:"id"`
	ShortDescription     sarifMessage           `json:"shortDescription"`
	FullDescription      sarifMessage           `json:"fullDescription"`
	Help                 sarifMessage           `json:"help"`
	DefaultConfiguration reportingConfiguration `json:"defaultConfiguration"`
}

type reportingConfiguration struct {
	Level string `json:"level"`
}

type sarifMessage struct {
	Text     string `json:"text"`
	Markdown string `json:"markdown,omitempty"`
}

type sarifResult struct {
	RuleID           string          `json:"ruleId"`
	RuleIndex        int             `json:"ruleIndex"`
	Level            string          `json:"level"`
	Message          sarifMessage    `json:"message"`
	Locations        []sarifLocation `json:"locations"`
	RelatedLocations []sarifLocation `json:"relatedLocations,omitempty"`
	Fixes            []sarifFix      `json:"fixes,omitempty"`
}

type sarifLocation struct {
	ID               int              `json:"id"`
	PhysicalLocation physicalLocation `json:"physicalLocation"`
	Message          sarifMessage     `json:"message,omitzero"`
}

type physicalLocation struct {
	ArtifactLocation artifactLocation `json:"artifactLocation"`
	Region           sarifRegion      `json:"region"`
}

type artifactLocation struct {
	URI         string       `json:"uri,omitempty"`
	URIBaseID   string       `json:"uriBaseId,omitempty"`
	Description sarifMessage `json:"description,omitzero"`
}

type sarifRegion struct {
	StartLine   int `json:"startLine"`
	StartColumn int `json:"startColumn"`
	EndLine     int `json:"endLine"`
	EndColumn   int `json:"endColumn"`
}

type sarifFix struct {
	Description     sarifMessage     `json:"description"`
	ArtifactChanges []artifactChange `json:"artifactChanges"`
}

type artifactChange struct {
	ArtifactLocation artifactLocation   `json:"artifactLocation"`
	Replacements     []sarifReplacement `json:"replacements"`
}

type sarifReplacement struct {
	DeletedRegion   sarifRegion     `json:"deletedRegion"`
	InsertedContent artifactContent `json:"insertedContent"`
}

type artifactContent struct {
	Text string `json:"text"`
}
