(* The definition is not vacuous: two live components that do not degrade take two moves. *)
Theorem two_moves n :
  ends_within ["a"] "" [("a", ["z"])] [("a", ["z"])] [] [] Destructor ["a"; "a"] n -> 2 <= n.
Proof.
  assert (Live : forall s, In "a" s -> ~ over ["a"] s) by (intros s I O; apply (O _ I); now left).
  inversion 1 as [p s k O|s k t rest _ P _ [u U] K|]; [now apply Live in O; [|left]|].
  specialize (K u _ U (rt_refl _ _ _)). inversion K as [q r j O| |]; [|lra].
  apply Live in O; [easy|]. right. destruct (Permutation_length_2_inv P) as [[= _ ->]|[= _ ->]];
    now left.
Qed.
