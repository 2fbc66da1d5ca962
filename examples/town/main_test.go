package main

func Example() {
	main()
	// Output:
	// /Town/Guard has red 255
	// /Town/Guard[1] has red 40
	// drops: [{6} {6} {6}]
	// bought: [/Town/Coins /Town/Shop/Bundle] 2.7
	// refused: the contents of /Town/Backpack would come to 4.2, and its MaxWeight is 2
	// brewed: 3 Potion
	// undone: [] 400 false
	// redone: /Town/Shop/Potion
}
