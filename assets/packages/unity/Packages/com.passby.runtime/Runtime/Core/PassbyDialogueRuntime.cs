// Written by Passby. Chooses lines and times scenes, exactly as its preview does.
// C# 6, with the base library alone. PASSBY_DIALOGUE.md says how to call it.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

namespace Passby.Dialogue
{
    /// <summary>A line in one language.</summary>
    public sealed class LineVersion
    {
        public double Seconds;
        /// <summary>This is empty if the line is only shown.</summary>
        public string Recording;
        public string Subtitle;
    }

    public sealed class Line
    {
        public string Id;
        /// <summary>Wwise's event is "Play_" and this. In FMOD it is the key in the audio table.</summary>
        public string Key;
        /// <summary>There is one for each of the data's languages.</summary>
        public LineVersion[] Versions;
    }

    /// <summary>What one voice says in a wave, to some listeners. One without lines has been cut.</summary>
    public sealed class Context
    {
        public enum Kinds { Voices, WholeGroup, Tags, Anyone }

        public string Speaker;
        public Kinds Kind;
        /// <summary>These are voices or tags, as the kind says.</summary>
        public string[] Addressees;
        /// <summary>Without a seed, the lines play in turn.</summary>
        public ulong? Seed;
        public readonly List<Line> Lines = new List<Line>(1);
    }

    public sealed class Step
    {
        public string Wave, Speaker;
        public double Gap;
        public bool PerListener;
        public string[] Listeners;
        /// <summary>Each is an actor and their new voice.</summary>
        public readonly List<KeyValuePair<string, string>> States = new List<KeyValuePair<string, string>>();
    }

    public sealed class Scene
    {
        public string Ears, Attenuation;
        /// <summary>This is empty if the scene has no Doppler.</summary>
        public string Profile;
        public readonly List<Step> Steps = new List<Step>();
    }

    /// <summary>One step of a scene as it plays. Times are in seconds from the start of the scene.</summary>
    public sealed class Cue
    {
        public double Start, Seconds;
        public Step Step;
        /// <summary>This is null if nothing matches, and the step is then a pause.</summary>
        public Line Line;
        /// <summary>The voice that the step's speaker has when it plays.</summary>
        public string Speaker;
        /// <summary>The voices that the line was chosen for.</summary>
        public string[] Listeners;
    }

    /// <summary>A project's dialogue, from the text of its dialogue.txt. Any number of directors can share it.</summary>
    public sealed class Data
    {
        static readonly string[] KindNames = { "voices", "whole-group", "tags", "anyone" };

        /// <summary>The first is the source language.</summary>
        public string[] Languages { get; private set; }
        /// <summary>Each has its gender, its plurality and then its other tags.</summary>
        public readonly Dictionary<string, string[]> Voices = new Dictionary<string, string[]>();
        /// <summary>Each has its voices, of which it starts with the first.</summary>
        public readonly Dictionary<string, string[]> Actors = new Dictionary<string, string[]>();
        public readonly Dictionary<string, List<Context>> Waves = new Dictionary<string, List<Context>>();
        public readonly Dictionary<string, Scene> Scenes = new Dictionary<string, Scene>();

        // These are the wave and the scene that the next rows belong to.
        List<Context> wave;
        Scene scene;

        /// <exception cref="FormatException">The text is damaged, cut off or from a newer Passby.</exception>
        public Data(string text)
        {
            var rows = text.TrimStart('\uFEFF').Replace("\r", "").TrimEnd('\n').Split('\n');
            var end = "end\t" + (rows.Length - 2).ToString(CultureInfo.InvariantCulture);
            if (rows[0] != "passby-dialogue\t1" || rows.Length < 3 || rows[rows.Length - 1] != end)
                throw new FormatException("The Passby dialogue's first or last line is wrong. Export it from Passby again");
            for (int index = 1; index < rows.Length - 1; index++)
            {
                var row = CellsOf(rows[index]);
                if (row.Length < 2 || !Add(row)) throw new FormatException($"The Passby dialogue is damaged in line {index + 1}");
            }
        }

        /// <summary>Splits one row of the data into its cells.</summary>
        public static string[] CellsOf(string row)
        {
            var cells = row.Split('\t');
            if (row.IndexOf('%') < 0) return cells;
            return cells.Select(cell => cell.Replace("%09", "\t").Replace("%0A", "\n").Replace("%25", "%")).ToArray();
        }

        static string[] From(string[] row, int first) => row.Skip(first).ToArray();

        static bool TryInteger(string cell, out long value) =>
            long.TryParse(cell, NumberStyles.AllowLeadingSign, CultureInfo.InvariantCulture, out value);

        bool Add(string[] row)
        {
            var kind = row[0];
            if (Languages == null) Languages = kind == "languages" ? From(row, 1) : null;
            else if (kind == "line") return wave?.Count > 0 && AddLine(row, wave[wave.Count - 1]);
            else if (kind == "context") return wave != null && row.Length >= 4 && AddContext(row);
            else if (kind == "step") return scene != null && row.Length >= 5 && AddStep(row);
            else if (kind == "wave") Waves[row[1]] = wave = new List<Context>(1);
            else if (kind == "scene" && row.Length == 5)
                Scenes[row[1]] = scene = new Scene { Ears = row[2], Profile = row[3], Attenuation = row[4] };
            else if (kind == "state" && row.Length == 3 && scene?.Steps.Count > 0)
                scene.Steps.Last().States.Add(new KeyValuePair<string, string>(row[1], row[2]));
            else if (kind == "voice" && row.Length >= 4) Voices[row[1]] = From(row, 2);
            else if (kind == "actor" && row.Length >= 3) Actors[row[1]] = From(row, 2);
            else return false;
            return Languages != null;
        }

        bool AddContext(string[] row)
        {
            long seed;
            bool isShuffled = TryInteger(row[2], out seed);
            int kind = Array.IndexOf(KindNames, row[3]);
            if (kind < 0 || (!isShuffled && row[2] != "turn")) return false;
            var context = new Context { Speaker = row[1], Kind = (Context.Kinds)kind, Addressees = From(row, 4) };
            if (isShuffled) context.Seed = unchecked((ulong)seed);
            wave.Add(context);
            return true;
        }

        bool AddLine(string[] row, Context context)
        {
            if (row.Length != 3 + 3 * Languages.Length) return false;
            var line = new Line { Id = row[1], Key = row[2], Versions = new LineVersion[Languages.Length] };
            for (int language = 0; language < Languages.Length; language++)
            {
                int at = 3 + 3 * language;
                long microseconds;
                if (!TryInteger(row[at], out microseconds)) return false;
                line.Versions[language] = new LineVersion { Seconds = microseconds / 1e6, Recording = row[at + 1], Subtitle = row[at + 2] };
            }
            context.Lines.Add(line);
            return true;
        }

        bool AddStep(string[] row)
        {
            long gap;
            if (!TryInteger(row[3], out gap)) return false;
            scene.Steps.Add(new Step { Wave = row[1], Speaker = row[2], Gap = gap / 1e6, PerListener = row[4] == "each", Listeners = From(row, 5) });
            return true;
        }
    }

    /// <summary>Chooses lines. It keeps each context's turn, each actor's state and the language.</summary>
    public sealed class Director
    {
        // A score is one of these ranks plus the place within it, and the lowest wins.
        const long Exact = 0, Covers = 1L << 32, ByTags = 3L << 32, ForAnyone = 4L << 32, NoFit = long.MaxValue;
        static readonly List<Context> NoContexts = new List<Context>();

        readonly Data data;
        readonly Dictionary<Context, ulong> turns = new Dictionary<Context, ulong>();
        readonly Dictionary<string, string> states = new Dictionary<string, string>();
        int language;

        public Director(Data data) { this.data = data; }

        /// <summary>Returns false, and changes nothing, if the project has no such language.</summary>
        public bool SetLanguage(string name)
        {
            int index = Array.IndexOf(data.Languages, name);
            if (index >= 0) language = index;
            return index >= 0;
        }

        public LineVersion Version(Line line) => line.Versions[language];

        /// <summary>Returns false, and changes nothing, if the actor has no such voice.</summary>
        public bool SetState(string actor, string voice)
        {
            string[] voices;
            if (!data.Actors.TryGetValue(actor, out voices) || !voices.Contains(voice)) return false;
            states[actor] = voice;
            return true;
        }

        /// <summary>Returns the voice that an actor has now. Any other name is taken to be a voice's already.</summary>
        public string VoiceOf(string actor)
        {
            string state;
            string[] voices;
            if (states.TryGetValue(actor, out state)) return state;
            return data.Actors.TryGetValue(actor, out voices) ? voices[0] : actor;
        }

        public string[] VoicesOf(IEnumerable<string> actors) => actors.Select(VoiceOf).ToArray();

        /// <summary>Returns the line that one voice says to some others, or null, and uses up its context's turn.</summary>
        public Line Resolve(string wave, string speaker, params string[] listeners)
        {
            Context best = null;
            long bestScore = NoFit;
            foreach (var context in ContextsOf(wave))
            {
                long score = context.Lines.Count == 0 ? NoFit : Fit(context, speaker, listeners);
                if (score >= bestScore) continue;
                best = context;
                bestScore = score;
            }
            if (best == null) return null;
            ulong turn;
            turns.TryGetValue(best, out turn);
            turns[best] = turn + 1;
            return best.Lines[IndexForTurn(best, turn)];
        }

        /// <summary>Plays a scene through at once, with all its turns and changes of state, and returns its cues.</summary>
        /// <param name="ears">Where listeners each get a line, this is the actor whose line is heard.</param>
        public List<Cue> Perform(Scene scene, string ears)
        {
            var cues = new List<Cue>();
            var last = new Cue();
            double? gapOfCut = null;
            foreach (var step in scene.Steps)
            {
                foreach (var state in step.States) SetState(state.Key, state.Value);
                var cue = Play(step, ears);
                if (cue == null)
                {
                    gapOfCut = Math.Max(step.Gap, 0);
                    continue;
                }
                // A step that interrupted a cut line takes its place, and interrupts no other.
                double gap = step.Gap < 0 ? gapOfCut ?? step.Gap : step.Gap;
                gapOfCut = null;
                cue.Start = Math.Max(last.Start + last.Seconds + gap, last.Start);
                cues.Add(last = cue);
            }
            return cues;
        }

        /// <summary>Starts every context's turns and every actor's state afresh.</summary>
        public void Reset()
        {
            turns.Clear();
            states.Clear();
        }

        List<Context> ContextsOf(string wave)
        {
            List<Context> contexts;
            return data.Waves.TryGetValue(wave, out contexts) ? contexts : NoContexts;
        }

        long Fit(Context context, string speaker, string[] listeners)
        {
            if (context.Speaker != speaker || !listeners.All(data.Voices.ContainsKey)) return NoFit;
            if (context.Kind == Context.Kinds.Anyone) return ForAnyone;
            if (listeners.Length == 0) return NoFit;
            var named = context.Addressees;
            if (context.Kind == Context.Kinds.Tags) return named.All(tag => Carry(listeners, tag)) ? ByTags - named.Length : NoFit;
            if (listeners.Any(voice => listeners.Count(voice.Equals) > named.Count(voice.Equals))) return NoFit;
            if (named.Length == listeners.Length) return Exact;
            return context.Kind == Context.Kinds.WholeGroup ? NoFit : Covers + named.Length;
        }

        // Two or more listeners are plural, are mixed unless they share a gender, and have another tag only if all do.
        bool Carry(string[] listeners, string tag)
        {
            Func<string, bool> allHave = wanted => listeners.All(voice => data.Voices[voice].Contains(wanted));
            if (listeners.Length > 1 && tag.StartsWith("plurality=", StringComparison.Ordinal)) return tag == "plurality=plural";
            return allHave(tag) || (tag == "gender=mixed" && !allHave(data.Voices[listeners[0]][0]));
        }

        // Returns null if the line that would be heard is cut.
        Cue Play(Step step, string ears)
        {
            if (!step.PerListener || step.Listeners.Length == 0) return Address(step, step.Listeners);
            // Every listener uses up a turn, whichever of them the scene is heard through.
            var cues = step.Listeners.Select(listener => Address(step, listener)).ToList();
            return cues[Math.Max(Array.IndexOf(step.Listeners, ears), 0)];
        }

        Cue Address(Step step, params string[] actors)
        {
            var speaker = VoiceOf(step.Speaker);
            var listeners = VoicesOf(actors);
            var line = Resolve(step.Wave, speaker, listeners);
            var cue = new Cue { Step = step, Line = line, Speaker = speaker, Listeners = listeners };
            if (line != null)
            {
                cue.Seconds = Version(line).Seconds;
                return cue;
            }
            var contexts = ContextsOf(step.Wave);
            var live = contexts.FindAll(context => context.Lines.Count > 0);
            bool isWaveCut = contexts.Count > 0 && live.Count == 0;
            if (isWaveCut || contexts.Exists(context => Fit(context, speaker, listeners) != NoFit)) return null;
            // The pause is as long as the nearest line, as it is in the preview.
            var nearest = live.Find(context => context.Speaker == speaker) ?? live.FirstOrDefault();
            cue.Seconds = nearest == null ? 1 : Version(nearest.Lines[0]).Seconds;
            return cue;
        }

        // A shuffle plays each line once in a round, and never the same line twice running.
        static int IndexForTurn(Context context, ulong turn)
        {
            int size = context.Lines.Count, place = (int)(turn % (ulong)size);
            if (context.Seed == null) return place;
            // Two lines can only alternate, so every round is the first.
            ulong round = size < 3 ? 0 : turn / (ulong)size, seed = unchecked(context.Seed.Value + round);
            var order = Shuffled(size, seed);
            if (round > 0 && Shuffled(size, unchecked(seed - 1))[size - 1] == order[0]) Array.Reverse(order, 0, 2);
            return order[place];
        }

        // The random numbers are WyRand's, as in the preview.
        static int[] Shuffled(int size, ulong state)
        {
            var order = new int[size];
            for (int index = 1; index < size; index++)
            {
                state = unchecked(state + 0x2D358DCCAA6C78A5);
                ulong mixed = state ^ 0x8BB84B93962EACC9;
                ulong random = unchecked(state * mixed) ^ HighProduct(state, mixed);
                int other = (int)HighProduct(random, (ulong)index + 1);
                order[index] = order[other];
                order[other] = index;
            }
            return order;
        }

        // Returns the upper half of a 128-bit product.
        static ulong HighProduct(ulong a, ulong b)
        {
            const ulong Low = 0xFFFFFFFF;
            ulong first = (a >> 32) * (b & Low) + (((a & Low) * (b & Low)) >> 32);
            ulong second = (a & Low) * (b >> 32) + (first & Low);
            return (a >> 32) * (b >> 32) + (first >> 32) + (second >> 32);
        }
    }
}
