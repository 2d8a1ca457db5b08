#pragma once

#include "Components/ActorComponent.h"
#include "CoreMinimal.h"
#include "PassbyCore/passby_playback.h"

#include <memory>
#include <optional>
#include <string>

#include "PassbyDialogue.generated.h"

class AActor;
class UAudioComponent;
class UPassbyDialogueData;
class UPassbyEmitter;

DECLARE_DYNAMIC_MULTICAST_DELEGATE_TwoParams(FPassbyLineStarted, const FString&, Id, const FText&, Subtitle);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_TwoParams(FPassbyKeyStarted, const FString&, Key, AActor*, Place);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FPassbyLineFinished, const FString&, Id);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FPassbySceneFinished, const FString&, Scene);

/**
 * Chooses and plays the lines and scenes that were written in Passby.
 * A line is heard from the actor that has its speaker's name as a tag, or that Speakers gives. Without one it is heard from everywhere.
 */
UCLASS(ClassGroup = Audio, meta = (BlueprintSpawnableComponent))
class PASSBY_API UPassbyDialogue : public UActorComponent
{
	GENERATED_BODY()

public:
	UPassbyDialogue();

	/** Pick Passby/Dialogue. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Passby")
	TObjectPtr<UPassbyDialogueData> Data;

	/** One of the project's languages, spelled as it is there. If empty, it is the source language. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Passby")
	FString Language;

	/** A scene that plays in this component's first frame. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Passby")
	FString AutoplayScene;

	/** The place of each speaker whose name no actor has as a tag. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Passby")
	TMap<FString, TObjectPtr<AActor>> Speakers;

	/** Where listeners each get a line, this one's is heard. If empty, it is the actor whom the scene is heard through in Passby. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Passby")
	FString Ears;

	/** Switch this off if Wwise or FMOD plays the lines, from On Key Started. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Passby")
	bool bPlaysRecordings = true;

	/** A line begins. Its subtitle is in the component's language. */
	UPROPERTY(BlueprintAssignable, Category = "Passby")
	FPassbyLineStarted OnLineStarted;

	/** A line begins, and Wwise or FMOD is to play its key. The place is the speaker's actor, or none. */
	UPROPERTY(BlueprintAssignable, Category = "Passby")
	FPassbyKeyStarted OnKeyStarted;

	UPROPERTY(BlueprintAssignable, Category = "Passby")
	FPassbyLineFinished OnLineFinished;

	UPROPERTY(BlueprintAssignable, Category = "Passby")
	FPassbySceneFinished OnSceneFinished;

	/** Returns the id of the line that one voice says to some others, or an empty string. It plays nothing, but uses up that turn. */
	UFUNCTION(BlueprintCallable, Category = "Passby", meta = (AutoCreateRefTerm = "Listeners"))
	FString Resolve(const FString& Wave, const FString& Speaker, const TArray<FString>& Listeners);

	/** Plays the line that fits, and returns its id or an empty string. An actor's name stands for the voice that they have now. */
	UFUNCTION(BlueprintCallable, Category = "Passby", meta = (AutoCreateRefTerm = "Listeners"))
	FString Say(const FString& Wave, const FString& Speaker, const TArray<FString>& Listeners);

	/** Plays a scene with its gaps, in place of any that is playing. */
	UFUNCTION(BlueprintCallable, Category = "Passby")
	void PlayScene(const FString& Scene);

	/** Ends every line at once, and drops the rest of the scene. */
	UFUNCTION(BlueprintCallable, Category = "Passby")
	void Stop();

	/** Gives an actor another of their voices, as when a guard is alerted. */
	UFUNCTION(BlueprintCallable, Category = "Passby")
	void SetState(const FString& Actor, const FString& Voice);

	/** Returns all that is being said, one subtitle to a line. Bind a Text Block to it. */
	UFUNCTION(BlueprintPure, Category = "Passby")
	FText GetSubtitles() const;

	virtual void EndPlay(const EEndPlayReason::Type EndPlayReason) override;
	virtual void TickComponent(float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* ThisTickFunction) override;

private:
	/** The components that play one take. They belong to the speaker's actor. */
	struct FPlayingTake
	{
		TWeakObjectPtr<UAudioComponent> Sound;
		TWeakObjectPtr<UPassbyEmitter> Emitter;
	};

	bool Prepare();
	void Advance();
	void StartStep(const passby::dialogue::Cue& Cue, const passby::dialogue::Scene* Scene);
	void StartLine(const passby::dialogue::Line& Line, const std::string& Speaker, const passby::dialogue::Scene* Scene, double Start);
	void PlayTake(const std::string& Path, AActor* Place, const passby::dialogue::Scene* Scene);
	void RemoveTakes(bool bEvenIfPlaying);
	AActor* FindPlace(const FString& Speaker) const;

	std::shared_ptr<const passby::dialogue::Data> Script;
	std::optional<passby::dialogue::Director> Director;
	std::optional<std::string> AppliedLanguage;
	passby::dialogue::Playback Playback;
	TArray<FPlayingTake> PlayingTakes;
	bool bHasTicked = false;
};
