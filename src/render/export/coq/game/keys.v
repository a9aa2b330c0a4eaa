(* Values as keys of a table. *)
Module Keys.

Fixpoint same (a b : value) : {a = b} + {a <> b}.
Proof.
  decide equality; auto using list_eq_dec, bool_dec, string_dec, Nat.eq_dec.
  decide equality; auto using Pos.eq_dec, Z.eq_dec.
Defined.

Fixpoint digits (v : value) (rest : positive) : positive :=
  match v with
  | Number q => Strategy.before (N.succ_pos (Z.abs_N (Qnum q))) rest
  | Truth b => if b then rest~1 else rest~0
  | Label text =>
    let letter c := Strategy.before (N.succ_pos (Ascii.N_of_ascii c)) in
    fold_right letter rest (list_ascii_of_string text)
  | Tuple l | Collection l | Table _ l => (fold_right digits rest l)~0
  | Position rule l => Strategy.before (Pos.of_succ_nat rule) (fold_right digits rest l)
  end.

Definition key (v : value) : positive := digits v 1.

(* A row of the certificate: a position, the holder's move there counted from 0, and potentials. *)
Definition row (p : value) (choice : N) (potentials : list Q) := (p, (N.to_nat choice, potentials)).

End Keys.
Import Keys (row).
