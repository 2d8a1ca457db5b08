using System;
using System.Collections.Generic;

namespace Passby
{
    /// <summary>An attenuation's level, low-pass and pan width. Distances are in game units.</summary>
    public sealed class PassbyFalloff
    {
        /// <summary>Values over metres, joined by straight lines and held beyond the ends.</summary>
        sealed class Table
        {
            readonly List<double> metres = new List<double>(), values = new List<double>();

            public bool IsEmpty => metres.Count == 0;

            public void Add(double distance, double value)
            {
                if (!IsEmpty && distance < metres[metres.Count - 1]) throw new FormatException("A curve's rows are out of order");
                metres.Add(distance);
                values.Add(value);
            }

            public double At(double distance)
            {
                int found = metres.BinarySearch(distance);
                if (found >= 0) return values[found];
                int next = ~found;
                if (next == 0 || next == metres.Count) return values[Math.Max(next - 1, 0)];
                double share = (distance - metres[next - 1]) / (metres[next] - metres[next - 1]);
                return values[next - 1] + (values[next] - values[next - 1]) * share;
            }
        }

        /// <summary>How far from the centre a sound at the listener's side is panned, in percent.</summary>
        public readonly double PanWidth = -1;
        readonly double unitsPerMetre, minDistance;
        readonly Table volume = new Table(), lowPass = new Table();

        /// <exception cref="FormatException">The text is damaged, cut off or from a newer Passby.</exception>
        public PassbyFalloff(string text)
        {
            var lines = text.Replace("\r", "").Trim().Split('\n');
            if (lines[0] != "passby-attenuation 1" || lines[lines.Length - 1] != "end")
                throw new FormatException("Its first or last line is wrong. Send the project to the game again");
            for (int index = 1; index < lines.Length - 1; index++)
            {
                var words = lines[index].Split(' ');
                bool isSetting = words.Length == 2, isRow = words.Length == 3;
                if (isSetting && words[0] == "units_per_metre") unitsPerMetre = Settings.Number(words[1]);
                else if (isSetting && words[0] == "min_distance") minDistance = Settings.Number(words[1]);
                else if (isSetting && words[0] == "pan_width") PanWidth = Settings.Number(words[1]);
                else if (isRow && words[0] == "volume") volume.Add(Settings.Number(words[1]), Settings.Number(words[2]));
                else if (isRow && words[0] == "low_pass") lowPass.Add(Settings.Number(words[1]), Settings.Number(words[2]));
                else throw new FormatException("This line cannot be read: " + lines[index]);
            }
            if (unitsPerMetre <= 0 || minDistance <= 0 || PanWidth < 0 || PanWidth > 100)
                throw new FormatException("The unit, the minimum distance or the pan width is missing or out of range");
        }

        public bool HasLowPass => !lowPass.IsEmpty;

        /// <summary>The gain as a factor. Without a drawn curve, it falls as 1/r.</summary>
        public double Amplitude(double distance)
        {
            double metres = distance / unitsPerMetre;
            return volume.IsEmpty ? Math.Min(minDistance / metres, 1) : Math.Pow(10, volume.At(metres) / 20);
        }

        /// <summary>The cut-off in hertz. Ask only if there is a low-pass.</summary>
        public double CutOff(double distance) => lowPass.At(distance / unitsPerMetre);
    }
}
