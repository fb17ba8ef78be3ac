package roll

// Piece is what a step stands for in a draw from a random table. It holds a
// copy of the table's words, so that editing a table never alters a roll. The
// JSON names and the kinds are part of the stored format.
type Piece struct {
	Kind PieceKind `json:"kind"`
	Text string    `json:"text,omitempty"`
}

// PieceKind says what a Piece's text is, and what the steps inside it are.
type PieceKind string
