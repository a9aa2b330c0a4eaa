(* A threat sends each revolutionary towards a goal, and names meetings, the earliest first. The
   spies lose unless as many of them are in reach of the meetings as there are meetings. *)
Module Threat.
Import Pieces.

Record meeting := Meeting { place : cell; rounds : Z }.
Record threat := Threat { goals : list cell; meetings : list meeting }.

Definition in_reach (all : list meeting) (spy : cell) : bool :=
  existsb (fun m => steps spy (place m) <=? rounds m) all.

Fixpoint walk (rebels goals : list cell) : list cell :=
  match rebels, goals with
  | (x, y) :: rebels, (u, v) :: goals => (x + Z.sgn (u - x), y + Z.sgn (v - y)) :: walk rebels goals
  | _, _ => rebels
  end.

Lemma walk_moves rebels : forall goals, moves rebels (walk rebels goals).
Proof.
  induction rebels as [|[x y] rebels IH]; intros [|[u v] goals]; constructor;
    try (unfold steps; cbn [fst snd]; lia); [|apply IH].
  specialize (IH []). now destruct rebels as [|[]].
Qed.

Definition sooner (m : meeting) : meeting := Meeting (place m) (rounds m - 1).

Fixpoint carried_out (k fuel : nat) (rebels goals : list cell) (all : list meeting) : bool :=
  match all, fuel with
  | [], _ => true
  | _, O => false
  | m :: later, S fuel =>
    if rounds m =? 0 then
      (k <=? crowd (place m) rebels)%nat && negb (in_reach later (place m)) &&
      carried_out k fuel rebels goals later
    else carried_out k fuel (walk rebels goals) goals (map sooner all)
  end.

Lemma carried_out_meets k goals fuel : forall rebels all spies,
  carried_out k fuel rebels goals all = true -> (count (in_reach all) spies < length all)%nat ->
  meet k rebels spies.
Proof.
  induction fuel as [|fuel IH]; intros rebels [|m later] spies; try easy. cbn [carried_out].
  destruct (Z.eqb_spec (rounds m) 0) as [Now|_].
  - intros [[Crowd%Nat.leb_le Apart]%andb_prop C]%andb_prop Few.
    destruct (crowd (place m) spies) eqn:Spies; [apply Met; now exists (place m)|].
    apply (IH _ _ _ C). rewrite crowd_count in Spies. cbn [length] in Few.
    enough (count (fun a => (steps a (place m) =? 0)%Z) spies + count (in_reach later) spies
      <= count (in_reach (m :: later)) spies)%nat by lia.
    apply count_apart.
    + intros c ->%on_cell. now destruct (in_reach later _).
    + intros c _ H. apply orb_true_iff. destruct H; [left; lia|now right].
  - intros C Few. apply (Move _ _ _ _ (walk_moves rebels goals)). intros reply M.
    apply (IH _ _ _ C). rewrite map_length. eapply Nat.le_lt_trans; [|exact Few].
    apply (count_related _ _ _ _ _ M).
    intros a b Step (soon & (n & <- & N)%in_map_iff & Near)%existsb_exists.
    apply existsb_exists. exists n. split; [exact N|]. cbn [sooner place rounds] in Near.
    apply Z.leb_le in Near. apply Z.leb_le. unfold steps in *. clear - Near Step.
    rewrite !Z.max_lub_iff, !Z.abs_le in *. lia.
Qed.

Definition valid (k : nat) (rebels : list cell) (t : threat) : bool :=
  let fuel := fold_right (fun m n => S (Z.to_nat (rounds m) + n)) O (meetings t) in
  carried_out k fuel rebels (goals t) (meetings t).

End Threat.
Import Threat (meeting(..), threat(..)).
