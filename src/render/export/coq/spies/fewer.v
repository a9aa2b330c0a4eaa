(* A win against some spies gives a win with one revolutionary fewer against one spy fewer: imagine
   the missing one, with a spy who follows him. *)
Module Fewer.
Import Pieces.

Lemma unfollowed k all guards : meet k all guards ->
  forall c rebels spies, all = c :: rebels -> guards = c :: spies -> meet k rebels spies.
Proof.
  induction 1 as [all guards (a & Crowd & Empty)|all guards next M _ IH];
    intros c rebels spies -> ->.
  - apply Met. exists a. rewrite !crowd_count, count_cons in *. lia.
  - inversion M as [|? moved ? others Step Others]; subst. apply (Move _ _ _ _ Others).
    intros reply R. apply (IH (moved :: reply)) with moved; [now constructor|easy..].
Qed.

Theorem by_following k n r s : too_few k (n + r) (n + s) -> too_few k r s.
Proof.
  induction n as [|n IH]; [easy|]. intros ([|c rebels] & [= R] & Wins). apply IH. exists rebels.
  split; [exact R|]. intros spies S. eapply unfollowed; [apply (Wins (c :: spies))|..]; cbn; auto.
Qed.

End Fewer.
