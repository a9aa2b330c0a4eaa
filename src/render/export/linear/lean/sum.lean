/- Multiples of rows that add up to something false, within the variables' bounds, refute them. -/
namespace Sums
open Linear Facts

/-- `Use k y` is y times fact k: y is positive for a lower bound, and negative for an upper one. -/
inductive Multiple | Use (k : Nat) (y : Int)
open Multiple

/-- A linear form, as pairs of a coefficient and a variable. -/
abbrev Terms := List (Rat × Nat)

def total (x : Nat → Rat) : Terms → Rat
  | [] => 0
  | (c, i) :: t => c * x i + total x t

def bump (c : Rat) (i : Nat) : Terms → Terms
  | [] => [(c, i)]
  | (d, j) :: t =>
    bif i.beq j then if d + c = 0 then t else (d + c, j) :: t else (d, j) :: bump c i t

theorem total_bump x c i t : total x (bump c i t) = total x t + c * x i := by
  induction t <;> grind [bump, total, Nat.beq_eq]

def add (y : Rat) : Form → Terms → Terms
  | [], t => t
  | T c i :: f, t => add y f (bump (number c * y) i t)

theorem total_add x y f t : total x (add y f t) = total x t + y * value x f := by
  fun_induction add y f t <;> grind [value, total_bump]

/-- A form and a number whose difference a row makes zero or of the sign of y, and whether it cannot
be zero. -/
def slack (y : Rat) : Row → Option (Form × Number × Bool)
  | AtMost f c => if y ≤ 0 then some (f, c, false) else none
  | AtLeast f c => if 0 ≤ y then some (f, c, false) else none
  | Equals f c => some (f, c, false)
  | Below f c => if y < 0 then some (f, c, true) else none
  | Above f c => if 0 < y then some (f, c, true) else none
  | _ => none

def Less (strict : Bool) (a b : Rat) : Prop := a ≤ b ∧ (strict → a < b)

theorem slack_sign {vs y r f c strict} (h : meets (point vs) r)
    (e : slack y r = some (f, c, strict)) :
    Less strict 0 (y * (value (point vs) f - number c)) := by
  have := @Rat.mul_nonneg y (value (point vs) f - number c)
  have := @Rat.mul_nonneg (-y) (number c - value (point vs) f)
  have := @Rat.mul_pos y (value (point vs) f - number c)
  have := @Rat.mul_pos (-y) (number c - value (point vs) f)
  cases r <;> simp [slack, meets, written_eq] at e h <;> grind [Less]

/-- The form t is at most 0, or below 0 if `strict`, and stays so as the rows are taken from it. -/
def taken (known : Known) : List Multiple → Terms → (strict : Bool) → Terms × Bool
  | [], t, strict => (t, strict)
  | Use k y :: uses, t, strict =>
    match slack y (known.fact k) with
    | some (f, c, s) => taken known uses (add (-y) f (bump (y * number c) 0 t)) (s || strict)
    | none => ([], false)

theorem taken_ok {vs known} (h : TrueAt (point vs) known) uses t strict :
    Less strict (total (point vs) t) 0 →
    Less (taken known uses t strict).2 (total (point vs) (taken known uses t strict).1) 0 := by
  fun_induction taken known uses t strict with
  | case1 => exact id
  | case2 k y uses t strict f c s e ih =>
    have := slack_sign (h.fact k) e
    refine fun l => ih ?_
    rw [total_add, total_bump, point_zero]
    grind [Less]
  | case3 => simp [Less, total]

def added (known : Known) (uses : List Multiple) := taken known uses [] false

theorem added_ok {vs known} (h : TrueAt (point vs) known) uses :
    Less (added known uses).2 (total (point vs) (added known uses).1) 0 :=
  taken_ok h _ _ _ (by simp [Less, total])

/-- The least value of a form within the variables' bounds. -/
def least (known : Known) : Terms → Option Rat
  | [] => some 0
  | (c, i) :: t =>
    match known.limit (0 < c) i, least known t with
    | some e, some rest => some (c * e + rest)
    | _, _ => none

theorem least_term {x known i} {c e : Rat} (h : TrueAt x known)
    (l : known.limit (0 < c) i = some e) : c * e ≤ c * x i := by
  have k := h.limit l
  have := @Rat.mul_nonneg c (x i - e)
  have := @Rat.mul_nonneg (-c) (e - x i)
  by_cases p : 0 < c <;> simp [keeps, p] at k <;> grind

theorem least_ok {x known} (h : TrueAt x known) t :
    ∀ m, least known t = some m → m ≤ total x t := by
  fun_induction least known t with
  | case2 c i t e rest _ l => have := least_term (e := e) h ‹_›; grind [total]
  | _ => grind [total]

def isAbsurd (uses : List Multiple) (known : Known) : Bool :=
  match added known uses with
  | (t, strict) => (least known t).any (fun m => bif strict then 0 ≤ m else 0 < m) || known.crossed

theorem sum_sound {uses vs known} (e : isAbsurd uses known) : ¬ TrueAt (point vs) known := by
  intro h
  simp only [isAbsurd, h.crossed, Bool.or_false, Option.any_eq_true] at e
  obtain ⟨m, l, e⟩ := e
  have := least_ok h _ _ l
  have := added_ok h uses
  grind [Less]

def SumOf (uses : List Multiple) : Refutation := ⟨isAbsurd uses, sum_sound⟩

end Sums
open Sums.Multiple
open Sums (SumOf)
