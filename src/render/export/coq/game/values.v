(* The values of the model's language. Numbers are in lowest terms, and the items of a set and
   the keys of a table rise. A position has the number of its rule, and its arguments. *)
Inductive value :=
| Number (q : Q) | Truth (b : bool) | Label (text : string)
| Tuple (items : list value) | Collection (items : list value) | Table (keys entries : list value)
| Position (rule : nat) (arguments : list value).

(* In the scope [model], a numeral is a value. *)
Definition whole (n : Z) : value := Number (n # 1).
Definition numeral (v : value) : option Z :=
  match v with Number (n # 1) => Some n | _ => None end.
Declare Scope model_scope.
Delimit Scope model_scope with model.
Number Notation value whole numeral : model_scope.

Inductive player := Min | Max | Chance.
Record move := Move { to : value; pays : Q; takes : Q; weight : Q }.

(* What the rules say of one position. *)
Record node := Node { mover : player; goal : bool; final : Q; moves : list move }.
