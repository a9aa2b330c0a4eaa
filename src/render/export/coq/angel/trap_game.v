(* The king starts in the layer 0, and the devil makes walls of the layers [low] and [high], of
   which [a] and [b] cells are still to be eaten. He eats one, and then the king stays or moves by
   one layer. A finished wall stops the king, who escapes if he enters an unfinished one. *)
Inductive trapped (low high king a b : Z) : Prop :=
| Walled : a = 0 -> b = 0 -> trapped low high king a b
| Bite a' b' :
    In (a', b') [(a - 1, b); (a, b - 1)] -> 0 <= a' -> 0 <= b' ->
    (king - 1 <= low -> a' = 0) -> (high <= king + 1 -> b' = 0) ->
    (forall to, king - 1 <= to <= king + 1 -> low < to < high -> trapped low high to a' b') ->
    trapped low high king a b.
