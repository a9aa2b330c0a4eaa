/- Rows, added up with multipliers, give a bound or a contradiction in each of some cases. -/
namespace Bound
open Linear

/-- `Use k y` is y times row k, counted from 0. The splits above a case follow the model's rows. -/
inductive Multiple | Use (k : Nat) (y : Int)
inductive Cases
  | Case (scale : Int) (uses : List Multiple)
  | Split (f : Form) (t : Int) (atMost above : Cases)
open Multiple Cases

def total (x : Nat → Rat) : List Rat → Rat
  | [] => 0
  | v :: t => v * x 0 + total (fun i => x (i + 1)) t

def bump (c : Rat) : Nat → List Rat → List Rat
  | 0, [] => [c]
  | 0, v :: t => (v + c) :: t
  | i + 1, [] => 0 :: bump c i []
  | i + 1, v :: t => v :: bump c i t

theorem total_bump c i t : ∀ x, total x (bump c i t) = total x t + c * x i := by
  fun_induction bump c i t <;> intro x <;> simp only [total, *] <;> grind

theorem total_zero t : ∀ x, (∀ v ∈ t, v = 0) → total x t = 0 := by
  induction t <;> simp_all [total, Rat.add_zero]

def add (y : Rat) : Form → List Rat → List Rat
  | [], t => t
  | T c i :: f, t => add y f (bump (number c * y) i t)

theorem total_add x y f t : total x (add y f t) = total x t + y * value x f := by
  fun_induction add y f t <;> grind [value, total_bump]

/-- A form and a number: it is known how the two compare. -/
inductive Fact
  | atMost (f : Form) (c : Rat) | atLeast (f : Form) (c : Rat) | equals (f : Form) (c : Rat) | none

def Fact.true (x : Nat → Rat) : Fact → Prop
  | .atMost f c => value x f ≤ c
  | .atLeast f c => value x f ≥ c
  | .equals f c => value x f = c
  | .none => True

def fact : Row → Fact
  | AtMost f c => .atMost f (number c)
  | AtLeast f c => .atLeast f (number c)
  | Equals f c => .equals f (number c)
  | _ => .none

def slack (y : Rat) : Fact → Option (Form × Rat)
  | .atMost f c => if y ≤ 0 then some (f, c) else none
  | .atLeast f c => if 0 ≤ y then some (f, c) else none
  | .equals f c => some (f, c)
  | .none => none

theorem slack_sign {x y r f c} (h : r.true x) (e : slack y r = some (f, c)) :
    0 ≤ y * (value x f - c) := by
  have := @Rat.mul_nonneg y (value x f - c)
  have := @Rat.mul_nonneg (-y) (c - value x f)
  cases r <;> simp [slack, Fact.true] at e h <;> grind

def subtract (facts : List Fact) : List Multiple → List Rat → Option (List Rat)
  | [], t => some t
  | Use k y :: uses, t =>
    match facts[k]?.bind (slack y) with
    | some (f, c) => subtract facts uses (add (-y) f (bump (y * c) 0 t))
    | none => none

theorem subtract_le {vs facts} (h : ∀ r ∈ facts, r.true (point vs)) uses t t' :
    subtract facts uses t = some t' → total (point vs) t' ≤ total (point vs) t := by
  fun_induction subtract facts uses t with
  | case1 => grind
  | case2 k y uses t f c e ih =>
    obtain ⟨r, hr, e⟩ := Option.bind_eq_some_iff.mp e
    have := slack_sign (h r (List.mem_of_getElem? hr)) e
    rw [total_add, total_bump, point_zero] at ih
    grind
  | case3 => simp

def integral (rows : List Row) (f : Form) : Bool :=
  f.all fun | T c i => isInteger (number c) && rows.any fun | Whole j => j == i | _ => false

theorem integral_ok {x rows} (h : ∀ r ∈ rows, meets x r) :
    ∀ f, integral rows f → integer (value x f)
  | [], _ => ⟨0, rfl⟩
  | T c i :: f, e => by
    simp only [integral, List.all_cons, Bool.and_eq_true, List.any_eq_true] at e
    obtain ⟨⟨hc, r, hr, e⟩, hf⟩ := e
    refine integer_step (isInteger_ok hc) ?_ (integral_ok h f hf)
    have := h r hr
    cases r <;> simp_all [meets]

/-- Whether the cases show that `sign * (goal - b)` is at least 0, or above 0 if `strict`. In a
`Case`, that quantity times `scale`, less the rows used, must leave a constant of the right sign.
A case that no point meets has the scale 0. -/
def check (rows : List Row) (strict : Bool) (sign : Rat) (goal : Form) (b : Rat) :
    Cases → List Fact → Bool
  | Case s uses, facts =>
    match subtract facts uses (add (sign * s) goal [-(sign * s * b)]) with
    | some (k :: t) => t.all (· = 0) && 0 ≤ (s : Rat) && 0 ≤ k && 0 < if strict then k else s + k
    | _ => false
  | Split f t low high, facts =>
    integral rows f && check rows strict sign goal b low (facts ++ [.atMost f t])
      && check rows strict sign goal b high (facts ++ [.atLeast f (t + 1 : Int)])

theorem positive {s k g : Rat} (strict : Bool) (hs : 0 ≤ s) (hk : 0 ≤ k)
    (h : 0 < if strict then k else s + k) (e : k ≤ s * g) : 0 ≤ g ∧ (strict → 0 < g) := by
  have := @Rat.mul_nonneg s (-g)
  have := @Rat.mul_pos s (-g)
  by_cases s = 0 <;> grind

theorem check_ok {vs rows strict sign goal b} (h : ∀ r ∈ rows, meets (point vs) r) c :
    ∀ facts, check rows strict sign goal b c facts → (∀ r ∈ facts, r.true (point vs)) →
    0 ≤ sign * (value (point vs) goal - b) ∧ (strict → 0 < sign * (value (point vs) goal - b)) := by
  induction c with
  | Case s uses =>
    intro facts e hf
    unfold check at e
    split at e
    next k t hs =>
      simp only [Bool.and_eq_true, decide_eq_true_eq, List.all_eq_true] at e
      have le := subtract_le hf _ _ _ hs
      simp only [total_add, total, total_zero t _ e.1.1.1, point_zero] at le
      exact positive strict e.1.1.2 e.1.2 e.2 (by grind)
    next => contradiction
  | Split f t low high ihl ihh =>
    intro facts e hf
    simp only [check, Bool.and_eq_true] at e
    obtain ⟨z, hz⟩ := integral_ok h f e.1.1
    have more {r : Fact} (hr : r.true (point vs)) : ∀ q ∈ facts ++ [r], q.true (point vs) :=
      by grind
    by_cases le : z ≤ t
    · exact ihl _ e.1.2 (more (by simpa [Fact.true, hz] using Rat.intCast_le_intCast.mpr le))
    · have : t + 1 ≤ z := by omega
      exact ihh _ e.2 (more (by simpa [Fact.true, hz] using Rat.intCast_le_intCast.mpr this))

theorem facts_true {vs} {rows : List Row} (h : ∀ r ∈ rows, meets (point vs) r) :
    ∀ q ∈ rows.map fact, q.true (point vs) := by
  refine List.forall_mem_map.mpr fun r hr => ?_
  have := h r hr
  cases r <;> simp only [meets, written_eq] at this <;> first | exact this | trivial

def proves (rows : List Row) (c : Cases) : Row → Bool
  | AtLeast f b => check rows false 1 f (number b) c (rows.map fact)
  | Above f b => check rows true 1 f (number b) c (rows.map fact)
  | AtMost f b => check rows false (-1) f (number b) c (rows.map fact)
  | Below f b => check rows true (-1) f (number b) c (rows.map fact)
  | _ => false

theorem implies n rows claim c (e : proves rows c claim) :
    Every n fun vs => holds (point vs) rows → meets (point vs) claim := by
  refine every_intro _ _ fun vs h => ?_
  rw [holds_all] at h
  cases claim <;> try contradiction
  all_goals
    have := check_ok h c _ e (facts_true h)
    simp only [meets, written_eq]
    grind

theorem infeasible n rows c (e : check rows true 1 [] 0 c (rows.map fact)) :
    Every n fun vs => ¬ holds (point vs) rows := by
  refine every_intro _ _ fun vs h => ?_
  rw [holds_all] at h
  have := check_ok h c _ e (facts_true h)
  grind [value]

end Bound
open Bound.Multiple Bound.Cases
