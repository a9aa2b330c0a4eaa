(* Min and Max cannot both have their way in one turn. *)
Lemma clash here low high (P R : move -> Q -> Prop) :
  forces Min here low P -> forces Max here high R -> low < high ->
  exists m a b, P m a /\ R m b /\ a < b.
Proof.
  intros [m Own M Pm|Other Fair All|share Draw Some Mean All]
    [n Own' N Rn|Other' Fair' All'|share' Draw' _ Mean' All'] Gap; try congruence; eauto 7.
  { now destruct (mover here). }
  enough (Sums : (exists m a b, P m a /\ R m b /\ a < b) \/
    weighted (fun m => share' m - high) (moves here) < weighted (fun m => share m - low) (moves here))
    by (destruct Sums; [assumption|lra]).
  clear Mean Mean'. unfold weighted. induction (moves here) as [|m l IH]; [easy|].
  destruct (All m (in_eq _ _)) as [W Pm], (All' m (in_eq _ _)) as [_ Rm].
  destruct (Qlt_le_dec (share m) (share' m)); [left; eauto 7|].
  destruct l as [|n l]; [right; cbn; nra|].
  destruct IH as [|Less]; auto using in_cons; [easy|]. right. cbn [fold_right] in *. nra.
Qed.

