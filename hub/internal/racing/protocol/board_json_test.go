package protocol

import (
	"reflect"
	"testing"

	"github.com/canfield-race/canfield/rules"
)

// Each byte of picks chooses a legal move, and which optional fields are there.
func FuzzEncodeAgreesWithJSON(f *testing.F) {
	for i := range rules.Variants() {
		picks := make([]byte, 500)
		for j := range picks {
			picks[j] = byte(j * 7)
		}
		f.Add(uint8(i), "seed", picks)
	}
	f.Fuzz(func(t *testing.T, variant uint8, seed string, picks []byte) {
		v := rules.Variants()[int(variant)%len(rules.Variants())]
		game := rules.NewGame(rules.Deal(v, rules.Shuffle(v, seed)), true)
		for _, pick := range picks {
			legal := game.Legal()
			if len(legal) == 0 {
				return
			}
			m := legal[int(pick)%len(legal)]
			auto, err := game.Play(m)
			if err != nil {
				t.Fatal(err)
			}
			board := boardOf(game, m, auto)
			if pick&0x80 != 0 {
				board.Choices = nil
			}
			if pick&0x40 != 0 {
				board.Auto = append([]rules.Move{}, auto...)
			}
			agree(t, board)
		}
	})
}

// A field that is added to a board, and not to its encoder, fails here.
func TestEncoderKnowsEveryField(t *testing.T) {
	var board Board
	agree(t, board)
	agree(t, Board{Choices: &Choices{}})
	fill(reflect.ValueOf(&board).Elem())
	via, ahead := board.Via, board.Ahead
	board.Via, board.Ahead = nil, nil
	agree(t, board)
	agree(t, Board{Via: via})
	agree(t, Board{Ahead: ahead})
}

// fill gives every field a value that is not zero.
func fill(v reflect.Value) {
	switch v.Kind() {
	case reflect.Struct:
		for _, field := range v.Fields() {
			fill(field)
		}
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem())
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		fill(v.Index(0))
	case reflect.Map:
		v.Set(reflect.MakeMap(v.Type()))
		for _, m := range []rules.Move{rules.Undo, rules.Draw} {
			v.SetMapIndex(reflect.ValueOf(m), reflect.Zero(v.Type().Elem()))
		}
	case reflect.Bool:
		v.SetBool(true)
	case reflect.String:
		v.SetString("AS")
	case reflect.Uint8:
		v.SetUint(uint64(rules.Draw))
	default:
		v.SetInt(-1)
	}
}

func boardOf(game *rules.Game, m rules.Move, auto []rules.Move) Board {
	position := game.Position()
	choices := &Choices{Legal: game.Legal(), Stuck: position.Stuck(), Homes: map[rules.Move]int{}}
	for _, legal := range choices.Legal {
		if index, ok := position.Foundation(legal); ok {
			choices.Homes[legal] = index
		}
	}
	return Board{Seat: 1, N: game.Moves(), Best: game.Best(), Score: 5 * game.Best(), Choices: choices, Move: m, Auto: auto, Board: position.Board()}
}

func agree(t *testing.T, m Message) {
	t.Helper()
	if got, want := string(Encode(m)), string(encodeAny(m)); got != want {
		t.Fatalf("\n got %s\nwant %s", got, want)
	}
}
