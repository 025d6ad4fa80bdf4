// +groupName=kitchen.example.com
package v1

import (
	"example.com/kitchen/shared"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

type Oven struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Spec              OvenSpec `json:"spec"`
}

type OvenSpec struct {
	Power      `json:",inline"`
	Mode       HeatMode          `json:"mode"`
	Trays      []BakingTray      `json:"trays,omitempty"`
	Spare      *BAKINGTray       `json:"spare,omitempty"`
	Notes      Notes             `json:"notes,omitempty"`
	Owner      *shared.Reference `json:"owner,omitempty"`
	Tolerances []Tolerance       `json:"tolerances,omitempty"`
}

// Power is what any appliance draws.
type Power struct {
	Watts int `json:"watts,omitempty"`
}

// HeatMode says where the heat comes from.
type HeatMode string

// BakingTray is one level of an oven.
type BakingTray struct {
	Low   int     `json:"low"`
	High  int     `json:"high"`
	Timer Minutes `json:"timer,omitempty"`
}

type BAKINGTray struct {
	Depth int `json:"depth,omitempty"`
}

type Minutes int

type Notes map[string]string

type Tolerance corev1.Toleration
