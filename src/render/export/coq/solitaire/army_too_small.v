(* Each army of so few men is too light under one of the pagodas. A pagoda is a table, with one
   weight for all cells outside it. The cases are told apart by which cells of a list hold a man. *)
Module TooSmall.
Import Cells Pagoda.

Record table := Table { outside : Z; entries : list (cell * Z) }.

Definition weights (t : table) : cell -> Z := look_up (entries t) (outside t).

Definition opposite (d : direction) : direction :=
  match d with Up => Down | Down => Up | Left => Right | Right => Left end.

Lemma back d c : next (opposite d) (next d c) = c.
Proof. destruct c, d; cbn; f_equal; lia. Qed.

(* Tests each jump that touches the table. *)
Definition valid (t : table) : bool :=
  let p := weights t in
  let around c d :=
    let b := next (opposite d) in
    sinks p c d && sinks p (b c) d && sinks p (b (b c)) d in
  (0 <=? outside t) &&
  forallb (fun c => (0 <=? p c) && forallb (around c) directions) (map fst (entries t)).

Lemma valid_pagoda t : valid t = true ->
  0 <= outside t /\ pagoda (fun _ => True) (weights t) /\ forall c, 0 <= weights t c.
Proof.
  intros [Sign%Z.leb_le V]%andb_prop. split; [exact Sign|].
  assert (Cases : forall c d, weights t c = outside t \/ 0 <= weights t c /\
    let b := next (opposite d) in
    sinks (weights t) c d && sinks (weights t) (b c) d && sinks (weights t) (b (b c)) d = true).
  { intros c d. destruct (has_spec (map fst (entries t)) c) as [I|]; [right|left].
    - apply (Exact.each V), andb_prop in I as [W%Z.leb_le A%(any_direction _ d)]. easy.
    - now apply look_up_outside. }
  split; [|intros c; destruct (Cases c Up); lia]. intros c d _ _ _.
  pose proof (Cases c d). pose proof (Cases (next d c) d). pose proof (Cases (next d (next d c)) d).
  cbn zeta in *. rewrite !back in *. unfold sinks in *. lia.
Qed.

Section Level.
Variable level : Z.
Variable tables : list table.

(* Beside the men who are [chosen], [n] stand on cells that are not [decided]. Each of those weighs
   at most [bar], plus what his cell has above [bar]. *)
Definition light (decided chosen : list cell) (n : nat) (t : table) : bool :=
  let p := weights t in
  let open := filter (fun c => (snd c <=? 0) && negb (has decided c)) (map fst (entries t)) in
  let missing := p (0, level) - weight p chosen in
  let serves bar :=
    (outside t <=? bar) &&
      (Z.of_nat n * bar + weight (gain (fun c => p c - bar)) open <? missing) in
  if find serves (outside t :: map p open) then true else false.

Fixpoint excluded (cases decided chosen : list cell) (n : nat) : bool :=
  match cases with
  | [] => if find (light decided chosen n) tables then true else false
  | c :: cases =>
    excluded cases (c :: decided) chosen n &&
    match n with O => true | S n => excluded cases (c :: decided) (c :: chosen) n end
  end.

Hypothesis Valid : forallb valid tables = true.

Lemma excluded_light cases : forall decided chosen n others,
  excluded cases decided chosen n = true -> NoDup others -> (length others <= n)%nat ->
  (forall c, In c others -> snd c <= 0 /\ ~ In c decided) ->
  exists t, In t tables /\ weight (weights t) (chosen ++ others) < weights t (0, level).
Proof.
  induction cases as [|c cases IH]; intros decided chosen n others; cbn [excluded].
  - destruct (find _ tables) as [t|] eqn:F; [|easy]. apply find_some in F as [T L].
    intros _ D N Open. exists t. split; [exact T|]. unfold light in L.
    destruct (find _ _) as [bar|] eqn:B; [clear L|easy].
    apply find_some in B as [_ [Bar%Z.leb_le Light%Z.ltb_lt]%andb_prop].
    apply (Exact.each Valid), valid_pagoda in T as [Sign _]. set (open := filter _ _) in Light.
    assert (Above : weight (fun c => weights t c - bar) others
      = weight (weights t) others - Z.of_nat (length others) * bar).
    { clear. induction others; cbn [weight length]; lia. }
    lapply (within (fun c => weights t c - bar) others D open); [rewrite weight_app; nia|].
    intros c [Low New]%Open Heavy. apply filter_In. split.
    + destruct (has_spec (map fst (entries t)) c) as [|Out]; [easy|].
      unfold weights in Heavy. rewrite look_up_outside in Heavy by exact Out. lia.
    + destruct (has_spec decided c); [easy|]. rewrite andb_true_r. now apply Z.leb_le.
  - intros [Empty Taken]%andb_prop D N Open. destruct (has_spec others c) as [I|I].
    + apply in_split in I as (k & l & ->). apply NoDup_remove in D as [D New].
      rewrite app_length in N. cbn [length] in N. destruct n as [|n]; [lia|].
      destruct (IH _ _ _ (k ++ l) Taken D) as (t & T & W); [rewrite app_length; lia| |].
      * intros a A. specialize (Open a). rewrite in_app_iff in *. cbn in *.
        split; [|intros [<-|]]; tauto.
      * exists t. rewrite !weight_app in *. cbn [weight] in *. split; [exact T|lia].
    + apply (IH _ _ _ _ Empty D N). intros a A. specialize (Open a A). cbn. intuition congruence.
Qed.

End Level.

Theorem by_pagodas level tables cases n :
  forallb valid tables && excluded level tables cases [] [] (n - 1) = true ->
  forall men, army men -> reaches level men -> (n <= length men)%nat.
Proof.
  intros [V E]%andb_prop men [D Low] R. apply Nat.nlt_ge. intros Few.
  destruct (excluded_light level tables V cases _ _ _ men E D) as (t & T & W); [lia|auto|].
  apply (Exact.each V), valid_pagoda in T as (_ & P & Sign).
  pose proof (ArmyWeight.heavy_enough _ level men P Sign D R). cbn [app] in W. lia.
Qed.

End TooSmall.
Import TooSmall (table(..)).
