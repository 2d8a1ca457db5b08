// Written by Passby. The Doppler ratio and pitch, exactly as its preview computes them.
// C# 6, with the base library alone. PASSBY.md says where to call it.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text;

namespace Passby
{
    /// <summary>Game units. Any axes will do, if both parties use the same.</summary>
    public struct Vec3
    {
        public double X, Y, Z;

        public Vec3(double x, double y, double z) { X = x; Y = y; Z = z; }

        public double Length => Math.Sqrt(Dot(this));
        public double Dot(Vec3 other) => X * other.X + Y * other.Y + Z * other.Z;
        public static Vec3 operator -(Vec3 a, Vec3 b) => new Vec3(a.X - b.X, a.Y - b.Y, a.Z - b.Z);
        public static Vec3 operator *(Vec3 a, double factor) => new Vec3(a.X * factor, a.Y * factor, a.Z * factor);
    }

    public struct Party
    {
        public Vec3 Position;
        /// <summary>Read only if the settings say "velocity exact".</summary>
        public Vec3 Velocity;

        public Party(Vec3 position, Vec3 velocity = default(Vec3)) { Position = position; Velocity = velocity; }
    }

    public struct Pitch
    {
        /// <summary>For the middleware's game parameter.</summary>
        public double Ratio;
        /// <summary>Without middleware: the shift, on top of the base pitch.</summary>
        public double Cents;
        /// <summary>Without middleware: the shift and the base pitch together.</summary>
        public double PlaybackRate;
    }

    /// <summary>One profile, from the text of its .doppler.txt file.</summary>
    public sealed class Settings
    {
        enum Shape { Natural, Smooth, Linear, Constant, Log3, Log2, Log1, InvertedSCurve, SCurve, Exp1, Exp2, Exp3 }

        public readonly string Parameter, IntensityRule, Velocity, Smoothing;
        public readonly double SoundSpeed, UnitsPerMetre, Intensity, UpdateRate, GuardSpeed, NearRadius, SmoothingAmount;
        public readonly double MinRatio, MaxRatio, MinCents, MaxCents;
        public readonly bool JumpGuard;
        readonly List<double> xs = new List<double>(), ys = new List<double>();
        readonly List<Shape> shapes = new List<Shape>();

        /// <exception cref="FormatException">The text is damaged, cut off or from a newer Passby.</exception>
        public Settings(string text)
        {
            var values = new Dictionary<string, string>();
            foreach (var line in text.TrimStart('\uFEFF').Split('\n'))
            {
                var words = line.Trim().Split(' ');
                Shape shape;
                if (words[0] != "point") { values[words[0]] = words[words.Length - 1]; continue; }
                if (words.Length != 4 || !Enum.TryParse(words[3], out shape)) throw new FormatException("This line cannot be read: " + line);
                if (xs.Count > 0 && Number(words[1]) < xs[xs.Count - 1]) throw new FormatException("This point is out of order: " + line);
                xs.Add(Number(words[1]));
                ys.Add(Number(words[2]));
                shapes.Add(shape);
            }
            Func<string, string> word = key =>
            {
                if (!values.ContainsKey(key)) throw new FormatException("This setting is missing: " + key);
                return values[key];
            };
            if (word("passby") != "1" || word("end") != "end" || xs.Count == 0) throw new FormatException("The Passby settings have no curve, or are from a newer Passby");
            Parameter = word("parameter");
            IntensityRule = OneOf(word("intensity_rule"), "velocity", "ratio");
            Velocity = OneOf(word("velocity"), "exact", "position", "distance");
            Smoothing = OneOf(word("smoothing"), "none", "slew", "filter");
            SoundSpeed = Number(word("sound_speed"));
            UnitsPerMetre = Number(word("units_per_metre"));
            Intensity = Number(word("intensity"));
            UpdateRate = Number(word("update_rate"));
            JumpGuard = word("jump_guard") != "0";
            GuardSpeed = Number(word("guard_speed"));
            NearRadius = Number(word("near_radius"));
            SmoothingAmount = Number(word("smoothing_amount"));
            MinRatio = Number(word("min_ratio"));
            MaxRatio = Number(word("max_ratio"));
            MinCents = Number(word("min_cents"));
            MaxCents = Number(word("max_cents"));
            if (SoundSpeed <= 0 || UnitsPerMetre <= 0 || UpdateRate <= 0) throw new FormatException("The speed of sound, the units per metre and the update rate must be above 0");
        }

        /// <summary>The speed of sound in m/s. `medium` is that of another medium, or 0 for the settings' own.</summary>
        public double SoundSpeedIn(double medium) => medium > 0 && !double.IsInfinity(medium) ? medium : SoundSpeed;

        /// <summary>The jump guard's limit in m/s. One that is the speed of sound changes with the medium.</summary>
        public double GuardSpeedIn(double medium) => GuardSpeed == SoundSpeed ? SoundSpeedIn(medium) : GuardSpeed;

        /// <summary>The curve. It holds its end values outside its points.</summary>
        public double Cents(double ratio)
        {
            int found = xs.BinarySearch(ratio), index = found >= 0 ? found : ~found - 1;
            if (index < 0) return ys[0];
            if (index == xs.Count - 1) return ys[index];
            return ys[index] + (ys[index + 1] - ys[index]) * Share(index, ratio);
        }

        internal static double Number(string text)
        {
            double value;
            bool isNumber = double.TryParse(text, NumberStyles.Float, CultureInfo.InvariantCulture, out value);
            if (!isNumber || double.IsNaN(value) || double.IsInfinity(value)) throw new FormatException("This is not a number: " + text);
            return value;
        }

        static string OneOf(string word, params string[] choices)
        {
            if (Array.IndexOf(choices, word) < 0) throw new FormatException("This choice is unknown: " + word);
            return word;
        }

        // How much of a segment's rise has been made at x.
        double Share(int index, double x)
        {
            double from = xs[index], to = xs[index + 1], t = (x - from) / (to - from);
            switch (shapes[index])
            {
                case Shape.Natural: return Math.Log(x / from) / Math.Log(to / from);
                case Shape.Smooth: return Smooth(index, Width(from, x) / Width(from, to));
                case Shape.Constant: return 0;
                case Shape.Log3: return 1 - Math.Pow(1 - t, 3);
                case Shape.Log2: return Math.Sin(Math.PI * t / 2);
                case Shape.Log1: return t * (3 - t) / 2;
                case Shape.InvertedSCurve: return t <= 0.5 ? Math.Sin(Math.PI * t) / 2 : 1 - Math.Sin(Math.PI * t) / 2;
                case Shape.SCurve: return (1 - Math.Cos(Math.PI * t)) / 2;
                case Shape.Exp1: return t * (1 + t) / 2;
                case Shape.Exp2: return 1 - Math.Cos(Math.PI * t / 2);
                case Shape.Exp3: return t * t * t;
                default: return t;
            }
        }

        double Width(double from, double to) => xs[0] > 0 ? Math.Log(to / from) : to - from;
        double Slope(int index) => (ys[index + 1] - ys[index]) / Width(xs[index], xs[index + 1]);
        static double Tangent(double own, double other) => own * other > 0 ? 2 / (1 + own / other) : 0;

        // A monotone cubic: each end takes the harmonic mean of the slopes that meet there.
        double Smooth(int index, double t)
        {
            double start = index > 0 ? Tangent(Slope(index), Slope(index - 1)) : 1;
            double end = index + 2 < xs.Count ? Tangent(Slope(index), Slope(index + 1)) : 1;
            return t * t * (3 - 2 * t) + t * (1 - t) * (start * (1 - t) - end * t);
        }
    }

    /// <summary>One for each emitter. An update allocates nothing.</summary>
    public sealed class Doppler
    {
        /// <summary>One party's motion, for a caller that reads each party on a clock of its own.</summary>
        public struct Track
        {
            public Party Last;
            public bool HasPosition, HasVelocity;
            bool wasFast;

            /// <summary>A lone step faster than `teleportSpeed` is a teleport, and keeps the previous velocity.</summary>
            public void Move(Vec3 position, double seconds, double teleportSpeed)
            {
                if (HasPosition)
                {
                    Vec3 step = (position - Last.Position) * (1 / seconds);
                    bool fast = step.Length > teleportSpeed;
                    if (wasFast || !fast)
                    {
                        Last.Velocity = step;
                        HasVelocity = true;
                    }
                    wasFast = fast;
                }
                Last.Position = position;
                HasPosition = true;
            }

            public void MoveExactly(Party party)
            {
                Last = party;
                HasPosition = HasVelocity = true;
                wasFast = false;
            }
        }

        Settings s;
        Track emitterTrack, listenerTrack;
        Pitch last;
        bool started, smooths;

        public Doppler(Settings settings)
        {
            s = settings;
            Reset();
        }

        /// <summary>Takes other settings. Motion and smoothing go on undisturbed.</summary>
        public void Use(Settings settings) { s = settings; }

        /// <summary>Forgets all motion, for an emitter that is taken from a pool.</summary>
        public void Reset()
        {
            emitterTrack = listenerTrack = default(Track);
            last = new Pitch { Ratio = 1, PlaybackRate = 1 };
            started = smooths = false;
        }

        /// <summary>`seconds` is the time since the last call. `scale` multiplies all speeds.</summary>
        public Pitch Update(double seconds, Party emitter, Party listener, double scale = 1, double baseCents = 0) =>
            Update(seconds, emitter, listener, scale, baseCents, 0);

        /// <summary>The same in another medium, such as water. `soundSpeed` is in m/s, or 0 for that of the settings.</summary>
        public Pitch Update(double seconds, Party emitter, Party listener, double scale, double baseCents, double soundSpeed)
        {
            double sum = (emitter.Position - listener.Position).Length + emitter.Velocity.Dot(listener.Velocity);
            if ((started && !(seconds > 0)) || double.IsNaN(0 * sum)) return last;
            if (s.Velocity == "exact")
            {
                emitterTrack.MoveExactly(emitter);
                listenerTrack.MoveExactly(listener);
            }
            else
            {
                double teleportSpeed = s.JumpGuard ? s.GuardSpeedIn(soundSpeed) * s.UnitsPerMetre : double.PositiveInfinity;
                emitterTrack.Move(emitter.Position, seconds, teleportSpeed);
                listenerTrack.Move(listener.Position, seconds, teleportSpeed);
            }
            return Follow(seconds, emitterTrack, listenerTrack, scale, baseCents, soundSpeed);
        }

        /// <summary>The same for a caller that keeps and moves the two tracks itself.</summary>
        public Pitch Follow(double seconds, Track ofEmitter, Track ofListener, double scale, double baseCents, double soundSpeed)
        {
            Party emitter = ofEmitter.Last, listener = ofListener.Last;
            double distance = (emitter.Position - listener.Position).Length / s.UnitsPerMetre;
            double perUnit = scale / s.UnitsPerMetre;
            double ratio = distance == 0 ? 1 : Formula(
                Toward(emitter, listener, seconds) * perUnit, Toward(listener, emitter, seconds) * perUnit, s.SoundSpeedIn(soundSpeed));
            if (distance < s.NearRadius) ratio = Math.Pow(ratio, distance / s.NearRadius);
            if (smooths && s.Smoothing == "slew") ratio = Clamp(ratio, last.Ratio - s.SmoothingAmount * seconds, last.Ratio + s.SmoothingAmount * seconds);
            if (smooths && s.Smoothing == "filter") ratio += (last.Ratio - ratio) * Math.Pow(0.005, seconds / s.SmoothingAmount);
            double cents = Clamp(s.Cents(ratio), s.MinCents - baseCents, s.MaxCents - baseCents);
            started = true;
            // Smoothing starts from the first ratio that both velocities went into.
            smooths = ofEmitter.HasVelocity && ofListener.HasVelocity;
            return last = new Pitch { Ratio = ratio, Cents = cents, PlaybackRate = Math.Pow(2, (cents + baseCents) / 1200) };
        }

        static double Clamp(double value, double min, double max) => Math.Max(min, Math.Min(max, value));

        double Toward(Party own, Party other, double seconds)
        {
            Vec3 line = other.Position - own.Position;
            if (s.Velocity != "distance") return own.Velocity.Dot(line) / line.Length;
            if (!started) return 0;
            Vec3 toMidpoint = line - other.Velocity * (seconds / 2);
            return ((toMidpoint - own.Velocity * -seconds).Length - toMidpoint.Length) / seconds;
        }

        double Formula(double emitterSpeed, double listenerSpeed, double soundSpeed)
        {
            bool scalesRatio = s.IntensityRule == "ratio" && s.Intensity > 0;
            double k = scalesRatio ? 1 : s.Intensity;
            double numerator = soundSpeed + k * listenerSpeed, denominator = soundSpeed - k * emitterSpeed;
            if (denominator <= 0) return s.MaxRatio;
            if (numerator <= 0) return s.MinRatio;
            double ratio = numerator / denominator;
            return Clamp(scalesRatio ? 1 + s.Intensity * (ratio - 1) : ratio, s.MinRatio, s.MaxRatio);
        }
    }

    /// <summary>Save its text as a .csv file, and drop that on Passby or give it to `passby diagnose`.</summary>
    public sealed class PositionLog
    {
        readonly StringBuilder text = new StringBuilder("t,emitter_x,emitter_y,emitter_z,listener_x,listener_y,listener_z\n");

        public void Add(double time, Vec3 emitter, Vec3 listener)
        {
            text.AppendFormat(CultureInfo.InvariantCulture, "{0},{1},{2},{3},{4},{5},{6}\n",
                time, emitter.X, emitter.Y, emitter.Z, listener.X, listener.Y, listener.Z);
        }

        public string Text => text.ToString();
    }
}
