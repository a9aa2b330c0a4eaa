(* A whole number may stand where a rational one is expected. *)
Coercion inject_Z : Z >-> Q.

(* [sum low high f] is f low + ... + f high, and 0 if high < low. [Qred] only cancels a fraction. *)
Fixpoint sum_from (low : Z) (count : nat) (f : Z -> Q) : Q :=
  match count with O => 0 | S count => Qred (f low + sum_from (low + 1) count f) end.
Definition sum (low high : Z) (f : Z -> Q) : Q := sum_from low (Z.to_nat (high + 1 - low)) f.
