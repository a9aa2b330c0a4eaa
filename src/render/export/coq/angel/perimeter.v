(* A new triangle hides an edge of the set, and brings at most two of its own. *)
Module Perimeter.

Lemma mutual t u : In u (sides t) -> In t (sides u).
Proof.
  destruct t as [x y].
  intros [<-|[<-|[<-|[]]]]; [right; left|left|right; right; left]; f_equal; try ring.
  unfold is_even. cbn [fst snd]. destruct (Z.even (x + y)) eqn:E.
  - rewrite Z.add_sub_assoc, Z.even_sub, E. cbn. ring.
  - rewrite Z.add_assoc, Z.even_add, E. cbn. ring.
Qed.

Lemma outside_spec set t : outside set t = false <-> In t set.
Proof.
  unfold outside. rewrite negb_false_iff, existsb_exists.
  split; [|exists t; now rewrite !Z.eqb_refl].
  intros (a & A & E). replace t with a; [exact A|]. apply injective_projections; lia.
Qed.

Lemma fewer (f g : cell -> bool) l : (forall t, g t = false -> f t = false) ->
  (length (filter f l) <= length (filter g l))%nat /\
  forall t, In t l -> f t = false -> g t = true -> (length (filter f l) < length (filter g l))%nat.
Proof.
  intros Part. induction l as [|a l [Most Less]]; [easy|]. specialize (Part a). cbn [filter].
  destruct (f a) eqn:F, (g a) eqn:G; [|now discriminate Part|..]; cbn [length]; (split; [lia|]);
    intros t [<-|T] Ft Gt; try congruence; try specialize (Less t T Ft Gt); lia.
Qed.

Theorem at_most set : polyiamond set -> (perimeter set <= length set + 2)%nat.
Proof.
  assert (Three : forall t, length (filter (fun _ => true) (sides t)) = 3%nat) by now intros [].
  unfold perimeter. induction 1 as [t|set t new _ IH T Side New]; cbn [flat_map length];
    rewrite filter_app, app_length.
  - destruct (fewer (outside [t]) (fun _ => true) (sides t)) as [Most _]; [easy|].
    rewrite Three in Most. cbn [filter length]. lia.
  - destruct (fewer (outside (new :: set)) (fun _ => true) (sides new)) as [_ Own]; [easy|].
    destruct (fewer (outside (new :: set)) (outside set) (flat_map sides set)) as [_ Hidden].
    { intros a. rewrite !outside_spec. apply in_cons. }
    specialize (Own t (mutual _ _ Side)). specialize (Hidden new).
    rewrite Three, <- not_false_iff_true, in_flat_map, !outside_spec in *.
    lapply Own; [|now right]. lapply Hidden; [|eauto]. cbn [In]. intuition lia.
Qed.

End Perimeter.
