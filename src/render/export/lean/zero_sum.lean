/- What a mixed strategy guarantees against every pure reply, it does against every mixed one. -/
namespace ZeroSum
variable {A B : Type}

instance (moves : List A) odds : Decidable (mixed moves odds) := inferInstanceAs (Decidable (_ ∧ _))

theorem mean_le {f g : A → Rat} : ∀ moves odds, (∀ a ∈ moves, f a ≤ g a) → (∀ p ∈ odds, 0 ≤ p) →
    mean moves odds f ≤ mean moves odds g
  | [], _, _, _ | _ :: _, [], _, _ => by simp [mean]
  | a :: moves, p :: odds, h, hp => by
    rw [List.forall_mem_cons] at h hp
    have := mean_le moves odds h.2 hp.2
    have := Rat.mul_le_mul_of_nonneg_right h.1 hp.1
    simp only [mean]; grind

theorem mean_constant (c : Rat) : ∀ (moves : List A) odds,
    mean moves odds (fun _ => c) = c * mean moves odds fun _ => 1
  | [], _ | _ :: _, [] => by simp [mean]
  | _ :: moves, _ :: odds => by simp only [mean, mean_constant c moves odds]; grind

theorem mean_linear (f g : A → Rat) (p : Rat) : ∀ moves odds,
    mean moves odds (fun a => f a * p + g a) = mean moves odds f * p + mean moves odds g
  | [], _ | _ :: _, [] => by simp only [mean]; grind
  | _ :: moves, _ :: odds => by simp only [mean, mean_linear f g p moves odds]; grind

theorem mean_swap (ys : List B) q (f : A → B → Rat) : ∀ xs p,
    mean xs p (fun a => mean ys q (f a)) = mean ys q fun b => mean xs p fun a => f a b
  | [], _ | _ :: _, [] => by simp only [mean]; rw [mean_constant 0]; grind
  | _ :: xs, _ :: p => by simp only [mean, mean_swap ys q f xs p, mean_linear]

theorem at_least (xs : List A) (ys : List B) (payoff : A → B → Rat) p {v}
    (h : mixed xs p ∧ ∀ b ∈ ys, v ≤ mean xs p fun a => payoff a b) :
    mixed xs p ∧ ∀ q, mixed ys q → mean xs p (fun a => mean ys q (payoff a)) ≥ v := by
  refine ⟨h.1, fun q ⟨_, sign, sum⟩ => ?_⟩
  have := mean_le ys q h.2 sign
  rwa [mean_constant, sum, Rat.mul_one, ← mean_swap] at this

theorem at_most (xs : List A) (ys : List B) (payoff : A → B → Rat) q {v}
    (h : mixed ys q ∧ ∀ a ∈ xs, mean ys q (payoff a) ≤ v) :
    mixed ys q ∧ ∀ p, mixed xs p → mean xs p (fun a => mean ys q (payoff a)) ≤ v := by
  refine ⟨h.1, fun p ⟨_, sign, sum⟩ => ?_⟩
  have := mean_le xs p h.2 sign
  rwa [mean_constant v, sum, Rat.mul_one] at this

end ZeroSum
