(* The plane is never full. *)
Module Claiming.
Import Cells.

Lemma some_free maker breaker : exists c, free maker breaker c.
Proof.
  assert (exists far, forall c : cell, In c (maker ++ breaker) -> fst c < far) as [far F].
  { induction (maker ++ breaker) as [|c l [far F]]; [now exists 0|].
    exists (Z.max far (fst c + 1)). intros a [<-|A%F]; lia. }
  exists (far, 0). specialize (F (far, 0)). rewrite in_app_iff in F. cbn in F.
  split; intros I; lapply F; auto; lia.
Qed.

(* A free cell, and the wanted one if that is free. *)
Lemma free_or maker breaker x : exists y, free maker breaker y /\ (free maker breaker x -> y = x).
Proof.
  destruct (some_free maker breaker) as [y Y], (has_spec maker x), (has_spec breaker x);
    [exists y; unfold free in *; tauto.. | now exists x].
Qed.

End Claiming.
