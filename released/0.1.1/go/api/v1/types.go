// +groupName=harbour.example.com
package v1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// Ferry carries passengers between two quays.
type Ferry struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Spec              FerrySpec `json:"spec"`
}

// FerrySpec says where and how a ferry sails.
type FerrySpec struct {
	Route Passage    `json:"route"`
	Fuel  Propulsion `json:"fuel,omitempty"`
}

// Passage leads from one quay to another.
type Passage struct {
	From string `json:"from"`
	To   string `json:"to,omitempty"`
}

// Propulsion is what drives a ferry.
type Propulsion string
