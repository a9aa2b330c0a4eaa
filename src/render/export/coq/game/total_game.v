(* [secures rules who p v]: from [p], [who] can bring the play to its end, with an expected sum
   of payments of at most [v] if he is Min, and of at least [v] if he is Max. *)
Inductive secures (rules : value -> node) (who : player) (p : value) (v : Q) : Prop :=
| at_the_end :
    moves (rules p) = [] ->
    match who with Max => v <= final (rules p) | _ => final (rules p) <= v end ->
    secures rules who p v
| by_a_move :
    moves (rules p) <> [] ->
    forces who (rules p) v (fun m v => secures rules who (to m) (v - pays m)) ->
    secures rules who p v.
