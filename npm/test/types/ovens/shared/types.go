package shared

// Reference points at another object.
type Reference struct {
	Name string `json:"name"`
}
