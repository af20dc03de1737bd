// Allocates on Go's own heap.
package main

import "fmt"

func main() { fmt.Println("done") }
